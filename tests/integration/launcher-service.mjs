// A service for the launcher's tests. It keeps the services' contract, except as its file's name says.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';

const role = path.basename(process.argv[1], '.mjs');
const inHome = (name) => path.join(process.env.MUSTERLOG_HOME, name);
const note = (line) => appendFileSync(inHome(`${role}.notes`), `${line}\n`);

note('started');
if (role === 'broken' || existsSync(inHome(`${role}.break`))) {
  console.error('the settings make no sense');
  process.exit(7);
}

if (role === 'stubborn') {
  note(spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120_000)'], { stdio: 'ignore' }).pid);
  process.on('SIGTERM', () => {});
  setTimeout(() => {}, 120_000);
} else {
  process.on('disconnect', () => process.exit());
  process.on('SIGTERM', () => {
    if (!process.env.NATS_URL?.includes('@127.0.0.1')) process.exit();
    setTimeout(() => {
      connect(Number(new URL(process.env.NATS_URL).port), '127.0.0.1').on('data', () => {
        note('drained while NATS was up');
        process.exit();
      });
    }, 300);
  });
}

if (role === 'gateway') {
  createServer((_, response) =>
    response.setHeader('connection', 'close').end(JSON.stringify(process.env)),
  ).listen(Number(process.env.MUSTERLOG_PORT), '127.0.0.1', () => process.send('ready'));
} else if (role === 'chatty') {
  process.stdout.write(`${'x'.repeat(1023)}\n`.repeat(16 * 1024), () => process.send('ready'));
} else if (role !== 'slow') {
  process.send('ready');
}
