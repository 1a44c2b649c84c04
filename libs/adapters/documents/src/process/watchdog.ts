// A thread of the parsing process, so that it runs while a parser keeps the main thread busy.
// It measures the whole process, because Node's own limit covers the heap but not buffers.
import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY } from './messages.js';

const { parent, maxMemoryBytes } = workerData as { parent: number; maxMemoryBytes: number };

function check(): void {
  const isOrphan = process.ppid !== parent;
  if (!isOrphan && process.memoryUsage.rss() <= maxMemoryBytes) return;
  try {
    writeSync(2, OUT_OF_MEMORY);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

check();
setInterval(check, 10);
parentPort?.postMessage('watching');
