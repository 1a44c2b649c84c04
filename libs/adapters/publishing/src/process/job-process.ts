import { type ChildProcess, spawn } from 'node:child_process';
import pLimit from 'p-limit';
import { PublishingError } from '#core';
import type { Jobs } from './jobs.js';

const JOB_SECONDS = 120;
const IDLE_MS = 20_000;
const PASSED_ON = /^(PATH|HOME|XDG_\w+|FONTCONFIG_\w+|MUSTERLOG_PDF_FONTS)$/;
/** Found through the package's import map, so that it is the built file wherever this one was loaded from. */
const ENTRY = "await import(new URL('process/serve-jobs.js', import.meta.resolve('#publishing')))";

export type Reply = { value: unknown } | { refusal: string };

type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;
type Run = <Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal?: AbortSignal,
) => Promise<Result<Name>>;

function start(env: NodeJS.ProcessEnv): ChildProcess {
  const child = spawn(process.execPath, ['--input-type=module', '--eval', ENTRY], {
    cwd: import.meta.dirname,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.test(name))),
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    serialization: 'advanced',
  });
  child.unref();
  child.channel?.unref();
  return child;
}

function ask(child: ChildProcess, job: object, signal?: AbortSignal): Promise<Reply> {
  const { promise, resolve, reject } = Promise.withResolvers<Reply>();
  const stop = (reason: unknown): void => {
    child.kill('SIGKILL');
    reject(reason);
  };
  const abort = (): void => stop(signal?.reason);
  const exit = (code: number | null, by: NodeJS.Signals | null): void =>
    reject(
      by === null || by === 'SIGTERM' || by === 'SIGINT'
        ? new Error(`The process for documents ended with ${by ?? `exit code ${String(code)}`}.`)
        : new PublishingError(
            'The document took too much memory, or broke the program that opened it. Split it, or use smaller images.',
          ),
    );
  const deadline = setTimeout(
    () =>
      stop(new PublishingError(`The document took more than ${JOB_SECONDS} s. Split it into smaller ones.`)),
    JOB_SECONDS * 1000,
  );
  signal?.addEventListener('abort', abort);
  child.on('message', resolve).on('exit', exit).on('error', stop).send(job);
  return promise.finally(() => {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', abort);
    child.off('message', resolve).off('exit', exit).off('error', stop);
  });
}

/**
 * Parsing and layout hold the processor for seconds, and a bad file can take any amount of memory. So they run
 * one at a time in a child process, which is kept while work keeps coming.
 */
export function createJobProcess(env: NodeJS.ProcessEnv): Run {
  const inTurn = pLimit(1);
  let child: ChildProcess | undefined;
  let idle: NodeJS.Timeout | undefined;
  return (name, input, signal) =>
    inTurn(async () => {
      signal?.throwIfAborted();
      clearTimeout(idle);
      if (!child?.connected || child.killed) child = start(env);
      const reply = await ask(child, { name, input }, signal);
      idle = setTimeout(() => child?.kill(), IDLE_MS).unref();
      if ('refusal' in reply) throw new PublishingError(reply.refusal);
      return reply.value as never;
    });
}
