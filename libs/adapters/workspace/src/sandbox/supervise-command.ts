import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, existsSync, openSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { WorkspaceError, type CommandResult } from '#core';
import { runUtility, type Settings } from '../disk/run-program.js';
import { CappedOutput } from './capped-output.js';
import { KILLED, type SandboxJob } from './sandbox.js';

const MAX_COMMAND_BYTES = 100_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** How long output may stay open after the end, which only a process that escaped can cause. */
const DRAIN_MS = 2000;

/**
 * The shell line that runs a command. Descriptor 3 is a lifeline: it closes when this process dies,
 * however that happens, and the watcher then kills `victims`.
 */
export function watchedShell(command: string, victims: string, prelude = ''): string[] {
  if (command.includes('\0') || Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    throw new WorkspaceError(
      'invalid',
      `A command may have ${MAX_COMMAND_BYTES} bytes, and none of them NUL. Put a long script in a file.`,
    );
  }
  const script = [
    'exec 2>&1',
    `(read -r _ <&3; kill -9 ${victims}) >/dev/null 2>&1 &`,
    'exec 3<&- 4>&-',
    prelude,
    '"$0" -c "$1"',
    'exit $?',
  ];
  return ['/bin/sh', '-c', script.join('\n'), existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh', command];
}

export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** A real pipe: Node's own are sockets, on which `> /dev/stderr` fails. */
async function openPipe(folder: string) {
  const name = path.join(folder, 'output');
  await runUtility('mkfifo', name);
  const reader = openSync(name, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(name, constants.O_WRONLY);
  unlinkSync(name);
  return { reader: new Socket({ fd: reader, writable: false }), writer };
}

export interface Launch {
  argv: string[];
  env: Settings;
  /** Gives the way to stop the command early. The child's descriptor 4 is free for this. */
  stopper(child: ChildProcess): () => void;
}

/** Runs a `watchedShell` line in a process group of its own, under the caps on time and output. */
export async function superviseCommand(job: SandboxJob, launch: Launch): Promise<CommandResult> {
  const [program = '', ...args] = launch.argv;
  const { reader, writer } = await openPipe(job.folders.scratch);
  const output = new CappedOutput(job.maxOutputBytes);
  const drained = new Promise((resolve) => reader.on('close', resolve));
  reader.on('data', (chunk: Buffer) => output.add(chunk)).on('error', () => undefined);

  let child: ChildProcess;
  try {
    if (job.signal.aborted) return KILLED;
    child = spawn(program, args, {
      cwd: job.folders.files,
      env: launch.env,
      detached: true,
      stdio: ['ignore', writer, 'pipe', 'pipe', 'pipe'],
    });
  } finally {
    closeSync(writer);
  }

  const stop = launch.stopper(child);
  const stopped = new Set<'timeout' | 'abort'>();
  const stopFor = (cause: 'timeout' | 'abort') => () => {
    stopped.add(cause);
    stop();
  };
  const timer = setTimeout(stopFor('timeout'), Math.min(job.timeoutMs, MAX_TIMER_MS));
  const abort = stopFor('abort');
  job.signal.addEventListener('abort', abort);
  // The shell sends its errors to the output, so what arrives here is from a sandbox that did not start.
  const launchErrors = text(child.stderr as Readable).catch(() => '');
  try {
    await once(child, 'exit').finally(() => {
      clearTimeout(timer);
      job.signal.removeEventListener('abort', abort);
    });
    if (child.pid) kill(-child.pid);
    await Promise.race([drained, delay(DRAIN_MS, undefined, { ref: false })]);
    const problem = (await launchErrors).trim();
    if (problem && child.exitCode !== 0 && stopped.size === 0) throw new Error(problem);
    const exitCode = stopped.size > 0 ? null : child.exitCode;
    return { exitCode, timedOut: stopped.has('timeout'), output: output.toString() };
  } finally {
    for (const stream of [reader, ...child.stdio]) stream?.destroy();
  }
}
