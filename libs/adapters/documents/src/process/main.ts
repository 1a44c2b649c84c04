// The parsing process. It does one job, and its parent then ends it.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { parseFile } from '../parse-file.js';
import { Refusal } from '../refusal.js';
import type { Job, Report } from './messages.js';

const BATCH = 500;

function send(report: Report): Promise<unknown> {
  return new Promise((resolve) => process.send?.(report, resolve));
}

async function run(job: Job): Promise<Report> {
  if ('page' in job) {
    const { parsePage } = await import('../parse-page.js');
    return { kind: 'done', result: await parsePage(job.page, job.limits) };
  }
  let reported = 0;
  const { passages, ...result } = await parseFile(job.file, job.limits, (fraction) => {
    if (fraction >= reported + 0.01 && fraction < 1)
      void send({ kind: 'progress', fraction: (reported = fraction) });
  });
  for (let start = 0; start < passages.length; start += BATCH) {
    await send({ kind: 'passages', passages: passages.slice(start, start + BATCH) });
  }
  return { kind: 'done', result };
}

const [parent, maxMemoryBytes] = process.argv.slice(2).map(Number);
const watchdog = new Worker(new URL('./watchdog.js', import.meta.url), {
  workerData: { parent, maxMemoryBytes },
});
const [message] = await Promise.all([once(process, 'message'), once(watchdog, 'message')]);
try {
  await send(await run(message[0] as Job));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  await send({ kind: 'refused', code: error.code, message: error.message });
}
