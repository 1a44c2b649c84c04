import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { DocumentError, type ReadDocument, type ReadPage } from '#core';
import type { Passage } from '#domain';
import { MB, megabytes } from '../limits.js';
import { OUT_OF_MEMORY, type Job, type Report } from './messages.js';

/** Always the compiled file, also when this one runs from its source. */
const MAIN = fileURLToPath(new URL('./main.js', import.meta.url)).replace(
  /(?:\/dist)?(\/libs\/adapters\/documents\/src\/process\/main\.js)$/,
  '/dist$1',
);

export interface RunOptions {
  timeoutMs: number;
  maxMemoryBytes: number;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** Does `job` in a new process, and settles once that process is gone. */
export async function runJob(job: Job, options: RunOptions): Promise<ReadDocument | ReadPage> {
  const { timeoutMs, maxMemoryBytes, signal, onProgress } = options;
  signal?.throwIfAborted();
  // The heap's limit is below the cap, so that garbage is collected before it counts against the file.
  const heap = Math.max(32, Math.floor((maxMemoryBytes * 0.7) / MB));
  const child = fork(MAIN, [String(process.pid), String(maxMemoryBytes)], {
    execArgv: [`--max-old-space-size=${heap}`],
    env: {},
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const passages: Passage[] = [];
  let outcome: { result: ReadDocument | ReadPage } | { error: unknown } | undefined;
  let stderr = '';
  const finish = (first: typeof outcome): void => {
    outcome ??= first;
    child.kill('SIGKILL');
  };
  const abort = (): void => finish({ error: signal?.reason });
  const timer = setTimeout(() => {
    const message = `Reading took longer than the limit of ${timeoutMs / 1000} seconds. Split the file into smaller ones.`;
    finish({ error: new DocumentError('tooSlow', message) });
  }, timeoutMs);
  signal?.addEventListener('abort', abort);
  const closed = new Promise((resolve) => child.once('close', (code, killedBy) => resolve(killedBy ?? code)));
  child.on('error', (error) => finish({ error }));
  child.stderr?.on('data', (data: Buffer) => (stderr = (stderr + data.toString()).slice(-16_000)));
  child.on('message', (report: Report) => {
    if (outcome) return;
    if (report.kind === 'passages') passages.push(...report.passages);
    else if (report.kind === 'refused') finish({ error: new DocumentError(report.code, report.message) });
    else if (report.kind === 'done') {
      finish({ result: 'format' in report.result ? { ...report.result, passages } : report.result });
    } else {
      try {
        onProgress?.(report.fraction);
      } catch (error) {
        finish({ error });
      }
    }
  });
  // Sending fails only if the process has ended, and how it ended says more.
  if (child.connected) child.send(job, () => undefined);
  const ending = await closed;
  clearTimeout(timer);
  signal?.removeEventListener('abort', abort);
  if (outcome && 'result' in outcome) return outcome.result;
  if (outcome) throw outcome.error;
  if (stderr.includes(OUT_OF_MEMORY)) {
    const message = `Reading needs more memory than the limit of ${megabytes(maxMemoryBytes)}. Split the file into smaller ones.`;
    throw new DocumentError('tooLarge', message);
  }
  throw new Error(
    `The process that reads documents ended (${String(ending)}). ${stderr.slice(-2000)}`.trim(),
  );
}
