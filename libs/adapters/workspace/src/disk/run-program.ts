import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

/** The settings of the process, as environment variables. */
export type Settings = Readonly<Record<string, string | undefined>>;

export interface ProgramOptions {
  env: Settings;
  cwd?: string;
  /** If it throws, the program is killed and the call fails with that error. */
  input?: string | Uint8Array | AsyncIterable<string | Uint8Array>;
  /** Exit codes besides 0 that are answers, not faults. */
  accept?: number[];
  /** The program is stopped, and its result marked `cut`, past this much output or time. */
  maxBytes?: number;
  timeoutMs?: number;
}

/** Runs one of our own tools, such as git. Agents' commands go through the sandbox instead. */
export async function runProgram(program: string, args: string[], options: ProgramOptions) {
  const { env, cwd, input = '', accept = [], maxBytes = Infinity, timeoutMs } = options;
  const child = spawn(program, args, { env, cwd, timeout: timeoutMs, killSignal: 'SIGKILL' });
  const chunks: Buffer[] = [];
  let bytes = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxBytes) child.kill('SIGKILL');
  });
  const source = Readable.from(input instanceof Uint8Array ? [input] : input, { highWaterMark: 1 });
  source.on('error', () => child.kill('SIGKILL'));
  // A program that stops reading says why through its exit code.
  source.pipe(child.stdin).on('error', () => undefined);
  try {
    const [stderr] = await Promise.all([text(child.stderr), once(child, 'close')]);
    if (source.errored) throw source.errored;
    const { exitCode, signalCode, killed: cut } = child;
    if (!cut && exitCode !== 0 && !accept.includes(exitCode ?? -1)) {
      throw new Error(`${program} ${args[0] ?? ''} failed (${String(exitCode ?? signalCode)}): ${stderr}`);
    }
    return { stdout: Buffer.concat(chunks), stderr, exitCode, cut };
  } finally {
    source.destroy();
  }
}

/** Runs a POSIX utility from the system's own folders, whatever PATH holds. */
export async function runUtility(program: string, ...args: string[]): Promise<void> {
  await runProgram(program, args, { env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' } });
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
