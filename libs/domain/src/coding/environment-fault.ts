import { failuresIn } from './failures-in.js';
import { logLines } from './log-lines.js';

/** A machine in such a state fails sound tests too. */
const MACHINE: [RegExp, string][] = [
  [/no space left on device|disk quota exceeded/i, 'The disk is full'],
  [
    /cannot allocate memory|fork: (retry: )?resource temporarily unavailable/i,
    'The machine is out of memory or processes',
  ],
];

/** These count only where no test is seen to fail, since tests provoke and print such errors on purpose. */
const SURROUNDINGS: [RegExp, string][] = [
  [
    /^(\S*\/)?env: .+: No such file or directory$|: bad interpreter|: cannot execute: required file/,
    'An interpreter is missing',
  ],
  [/^make(\[\d+\])?: [\w+-]+: (No such file or directory|Command not found)$/, 'A program is missing'],
  [/^\S*python[\d.]*: No module named (pytest|pip|venv|ruff|flake8|black|mypy|tox)$/, 'A program is missing'],
  [
    /^error: (linker `.+` not found|no such command: |rustup could not choose|toolchain .+ is not installed)/,
    'A program is missing',
  ],
  [/JAVA_HOME.* is not (set|defined)|^pyenv: version .+ is not installed/, 'A program is missing'],
  [/error while loading shared libraries|version `GLIBC_[\d.]+' not found/, 'A system library is missing'],
  [/^FATAL ERROR: .*heap out of memory|^fatal error: runtime: out of memory/, 'It ran out of memory'],
  [
    /403 Not reachable from the sandbox|CONNECT tunnel failed, response 403/,
    'It needs a host that the sandbox does not allow',
  ],
  [
    /getaddrinfo (EAI_AGAIN|ENOTFOUND)|temporary failure in name resolution|(could not|couldn't) resolve host|network is unreachable|dial tcp: lookup /i,
    'There is no network',
  ],
];
/** The usual ports of databases and brokers. A test's own server is mostly on some other. */
const SERVICE =
  /(ECONNREFUSED|dial tcp) \S+:(5432|3306|6379|27017|5672|9092|11211)\b|port 5432 failed|Cannot connect to the Docker daemon|Could not find a working container runtime/;
/** A name with a slash is a file of the project, which is the work's own affair. */
const NO_PROGRAM =
  /(^|\/)(ba|da|z)?sh: ((line )?\d+: )?[\w.+-]+: (command )?not found$|^\S+: line \d+: [\w.+-]+: command not found$/;
const ASSERTION = /\bassert|\bexpect(ed)?\b|^\s*>? ?\d+ \||^\s*(✔|✓|✖|✕|●|ok|not ok) /i;

/**
 * Why the surroundings, and not the work, made a command fail. Undefined in any doubt. A timeout alone is
 * no such sign, and the work can cause any of these, so it counts for most where the untouched files agree.
 */
export function environmentFault(result: {
  exitCode: number | null;
  output: string;
  timedOut: boolean;
}): string | undefined {
  const { exitCode, output, timedOut } = result;
  if (exitCode === 0 && !timedOut) return undefined;
  const lines = logLines(output);
  const plain = lines.filter((line) => !ASSERTION.test(line));
  const firstOf = (signs: [RegExp, string][]) =>
    signs.flatMap(([sign, cause]) => {
      const line = plain.find((it) => sign.test(it));
      return line === undefined ? [] : [`${cause}: ${line.trim()}`];
    })[0];

  // Whatever else is wrong, an assertion that does not hold is for the work's author to see.
  if (lines.some((line) => /AssertionError|^\s*expect\(.*\)\.|^E +assert |^assertion .*failed/.test(line)))
    return undefined;
  const certain = firstOf([...MACHINE, [SERVICE, 'A service that the tests need cannot be reached']]);
  if (certain || failuresIn(output).length > 0) return certain;
  const missing = exitCode === 127 ? firstOf([[NO_PROGRAM, 'A program is missing']]) : undefined;
  const killed = exitCode === 137 && !timedOut ? 'It was killed, most likely for want of memory.' : undefined;
  return missing ?? firstOf(SURROUNDINGS) ?? killed;
}
