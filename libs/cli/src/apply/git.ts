import { CommandFailure } from '../failures.js';
import { safeText } from '../text/safe-text.js';

const MAX_NAMED = 20;
/** A result may hold hooks, where a project keeps them among its files, so none is run. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.safecrlf=false',
  'core.splitIndex=false',
];

interface Options {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Exit codes besides 0 that are answers, not faults. */
  accept?: number[];
}

export interface Answer {
  ok: boolean;
  bytes: Buffer;
  /** Without its last line end. */
  text: string;
  /** The output of a command that was given `-z`. */
  records: string[];
  stderr: string;
}

export type Git = (args: string[], options?: Options) => Promise<Answer>;

export function gitIn(folder: string, settings: Record<string, string> = {}): Git {
  // Inside a git hook, GIT_DIR and its kin point at some other repository.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?!CONFIG|EXEC_PATH|AUTHOR_|COMMITTER_|CEILING_)/.test(name),
  );
  const base = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...settings };
  return async (args, { input = '', env, accept = [] } = {}) => {
    const { execa } = await import('execa');
    const result = await execa('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: folder,
      env: { ...base, ...env },
      extendEnv: false,
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: Infinity,
      reject: false,
    });
    if (result.code === 'ENOENT')
      throw new CommandFailure('Applying a result needs git, which is not on PATH.');
    const [bytes, stderr] = [
      Buffer.from(result.stdout),
      safeText(Buffer.from(result.stderr).toString().trim()),
    ];
    if (result.exitCode !== 0 && !accept.includes(result.exitCode ?? -1)) {
      const name = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-')) ?? '';
      throw new CommandFailure(`git ${name} failed in ${folder}, so nothing was applied: ${stderr}`);
    }
    return {
      ok: result.exitCode === 0,
      bytes,
      stderr,
      get text() {
        return bytes.toString().replace(/\n$/, '');
      },
      get records() {
        return bytes.toString().split('\0').filter(Boolean);
      },
    };
  };
}

export const asRecords = (paths: string[]): string => paths.map((path) => `${path}\0`).join('');

/** Files for a message, one to a line. */
export function listed(paths: string[]): string {
  const all = [...new Set(paths)];
  const more = all.length > MAX_NAMED ? [`and ${all.length - MAX_NAMED} more`] : [];
  return [...all.slice(0, MAX_NAMED), ...more]
    .map((path) => `\n  ${safeText(path).replaceAll('\n', '\\n')}`)
    .join('');
}

export const conflictIn = (paths: string[]): CommandFailure =>
  new CommandFailure(
    `The result conflicts with changes made since the mission began. The repository is as it was. In conflict:${listed(paths)}`,
  );
