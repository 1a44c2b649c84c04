import { Worker } from 'node:worker_threads';
import { PublishingError } from '#core';
import type { Reply } from './job-process.js';
import { type Jobs, jobs } from './jobs.js';

const MAX_MEMORY_BYTES = 1536 * 1024 * 1024;

// On its own thread, since a job blocks this one. A heap limit would miss buffers and decoded images.
const WATCH = `setInterval(() => {
  if (process.memoryUsage.rss() > ${MAX_MEMORY_BYTES} || process.ppid !== ${process.ppid}) {
    process.kill(process.pid, 'SIGKILL');
  }
}, 100)`;
new Worker(WATCH, { eval: true, execArgv: [] }).unref();

/** A job depends on its input alone, so whatever it throws would be thrown again: it is a refusal. */
async function answer(name: keyof Jobs, input: never): Promise<Reply> {
  try {
    return { value: await jobs[name](input) };
  } catch (error) {
    if (error instanceof PublishingError) return { refusal: error.message };
    return { refusal: `The document could not be processed: ${String(error)}` };
  }
}

process.on('message', ({ name, input }: { name: keyof Jobs; input: never }) => {
  void answer(name, input).then((reply) => process.send?.(reply));
});
// PDF.js leaves rejected promises behind a damaged file, besides the one that it reports.
process.on('unhandledRejection', () => undefined);
process.on('disconnect', () => process.exit());
