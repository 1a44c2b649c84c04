import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { findStack, homeFolder, logsFolder } from '#launcher';
import { checkoutFile } from '../checkout.js';
import { CommandFailure } from '../failures.js';
import type { Output } from '../output.js';
import { launchdPlan } from './launchd.js';
import type { ServicePlan, Step } from './service-manager.js';
import { systemdPlan } from './systemd.js';

/** What the stack and its sandbox read. The rest of the shell's environment stays out of the service's files. */
const CARRIED = [
  /^(MUSTERLOG|ANTHROPIC|OPENAI|OPENROUTER|DEEPSEEK|MINIMAX|GEMINI|OLLAMA|BRAVE|TELEGRAM|SLACK|NATS|MONGODB|TEMPORAL)_\w+$/,
  /^(PATH|LANG|TZ|XDG_CACHE_HOME|JAVA_HOME|GOROOT|RUSTUP_HOME)$/,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|\w+_CA_BUNDLE|(HTTPS?|NO)_PROXY)$/i,
];
/** A service starts in another folder, so these are made absolute. */
const PATHS = ['MUSTERLOG_CACHE', 'MUSTERLOG_PRICES', 'MUSTERLOG_MCP_CONFIG'];

function planFor(workers?: number): ServicePlan {
  const home = homeFolder(process.env);
  const carried = Object.entries(process.env).flatMap(([name, value]): [string, string][] => {
    if (!value || name === 'MUSTERLOG_URL' || !CARRIED.some((names) => names.test(name))) return [];
    return [[name, PATHS.includes(name) && !value.startsWith('~') ? path.resolve(value) : value]];
  });
  return (process.platform === 'darwin' ? launchdPlan : systemdPlan)({
    suffix: home === homeFolder({}) ? '' : `-${createHash('sha256').update(home).digest('hex').slice(0, 8)}`,
    home,
    command: [
      process.execPath,
      checkoutFile('bin/musterlog.js'),
      'up',
      '--no-link',
      ...(workers ? ['--workers', String(workers)] : []),
    ],
    settings: { ...Object.fromEntries(carried), MUSTERLOG_HOME: home },
  });
}

async function take(out: Output, steps: Step[]): Promise<void> {
  for (const {
    command: [program, ...args],
    otherwise,
  } of steps) {
    await promisify(execFile)(program, args).catch((error: unknown) => {
      if (otherwise) out.note(otherwise);
      if (otherwise !== undefined) return;
      const { code, message } = error as NodeJS.ErrnoException;
      const cause = code === 'ENOENT' ? `There is no ${program} here.` : message.trim();
      throw new CommandFailure(
        `The service's files are written, but it was not started. ${cause}\n\`musterlog service uninstall\` removes them.`,
      );
    });
  }
}

export async function install(
  out: Output,
  { workers, start }: { workers?: number; start: boolean },
): Promise<void> {
  const { name, files, start: steps } = planFor(workers);
  const contents = files.map((file) => ({ ...file, text: file.content() })); // A refusal comes before any write.
  await mkdir(logsFolder(homeFolder(process.env)), { recursive: true, mode: 0o700 });
  for (const file of contents) {
    await mkdir(path.dirname(file.path), { recursive: true, mode: 0o700 });
    await rm(file.path, { force: true }); // An old file would keep its permissions.
    await writeFile(file.path, file.text, { mode: 0o600, flag: 'wx' });
  }
  const running = start && (await findStack());
  if (start) await take(out, steps);
  const paths = files.map((file) => file.path);
  out.result(
    { name, files: paths, started: start },
    `${start ? 'Started' : 'Wrote'} ${name}:\n  ${paths.join('\n  ')}`,
  );
  if (running)
    out.note('If the running stack was started by hand, the service takes over after `musterlog down`.');
  if (!process.env.MUSTERLOG_MODEL)
    out.note(
      'No MUSTERLOG_MODEL is set. Choose a model in the console, or set it and its key and install again.',
    );
}

export async function uninstall(out: Output): Promise<void> {
  const { name, files, stop } = planFor();
  const removed = files.map((file) => file.path).filter((file) => existsSync(file));
  if (removed.length > 0) await take(out, stop);
  for (const file of removed) await rm(file);
  out.result({ name, removed }, removed.length > 0 ? `Removed ${name}.` : `${name} is not installed.`);
}
