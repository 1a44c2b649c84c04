import picomatch from 'picomatch';
import { WorkspaceError, type Workspace } from '#core';
import { runProgram, type Settings } from '../disk/run-program.js';

const MAX_LINES = 1000;
const MAX_SECONDS = 30;
/** Paths go to ripgrep as arguments, whose total length the system bounds. */
const BATCH_CHARACTERS = 40_000;

type Query = Parameters<Workspace['search']>[0];

function* batches(files: string[]): Generator<string[]> {
  let batch: string[] = [];
  let length = 0;
  for (const file of files) {
    batch.push(`./${file}`);
    if ((length += file.length + 10) < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  // Without a path ripgrep would walk the folder itself. This one lets it still judge the pattern.
  yield [...batch, '/dev/null'];
}

/** Searches the given regular files and no others, and gives the first `MAX_LINES` matches. */
export async function searchFiles(root: string, files: string[], query: Query, env: Settings) {
  const { pattern, glob, ignoreCase } = query;
  if (pattern.includes('\0') || pattern.length > 10_000) {
    throw new WorkspaceError('invalid', 'A pattern may have 10,000 characters, and none of them NUL.');
  }
  const flags = [
    ...['--no-config', '--no-messages', '--threads=1', '--with-filename', '--line-number', '--engine=auto'],
    ...['--crlf', '--max-columns=400', '--max-columns-preview', `--max-count=${MAX_LINES}`, '--null'],
    ...[ignoreCase ? '--ignore-case' : '--case-sensitive', '--regexp', pattern],
  ];
  const matches = glob ? picomatch(glob, { dot: true, basename: !glob.includes('/') }) : () => true;
  const wanted = files.filter((file) => matches(file) || matches(file.slice(query.path.length + 1) || file));

  const lines: string[] = [];
  for (const batch of batches(wanted)) {
    const { stdout, stderr, exitCode, cut } = await runProgram('rg', [...flags, ...batch], {
      env: { PATH: env.PATH },
      cwd: root,
      accept: [1, 2],
      maxBytes: MAX_LINES * 8192,
      timeoutMs: MAX_SECONDS * 1000,
    });
    if (exitCode === 2 && stderr) {
      throw new WorkspaceError(
        'invalid',
        `The pattern is not a usable regular expression.\n${stderr.trim()}`,
      );
    }
    // ripgrep's notes on binary files have no NUL after the path, and so drop out here.
    for (const line of stdout.toString().split(/\r?\n/)) {
      if (/^\.\/[^\0]+\0\d+:/.test(line)) lines.push(line.slice(2).replace('\0', ':'));
    }
    if (lines.length >= MAX_LINES) break;
    if (cut) throw new WorkspaceError('tooLarge', `The search took over ${MAX_SECONDS} seconds. Narrow it.`);
  }
  return lines.slice(0, MAX_LINES);
}
