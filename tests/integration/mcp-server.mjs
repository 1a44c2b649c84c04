// A stdio server with the habits that the reference server lacks. It adds each call's name to ./calls.
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const pages = JSON.parse(readFileSync('pages.json', 'utf8'));
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const say = (id, text) => send({ id, result: { content: [{ type: 'text', text }] } });
const awaited = new Map();

const TOOLS = {
  pid: (id) => say(id, String(process.pid)),
  give: (id, answer) => send({ id, ...answer }),
  hang: () => undefined,
  flood: (id) => say(id, 'x'.repeat(33 * 2 ** 20)),
  die() {
    process.stderr.write(`Lost the key ${process.env.API_KEY}\n`, () => process.exit(3));
  },
  ask(id, request) {
    awaited.set(`ask-${id}`, id);
    send({ id: `ask-${id}`, ...request });
  },
  /** From now on it outlasts its input and SIGTERM, and so does a child of its own. */
  linger(id) {
    process.on('SIGTERM', () => undefined);
    const child = spawn('/bin/sh', ['-c', "trap '' TERM; exec sleep 100"], { stdio: 'ignore' });
    say(id, `${process.pid} ${child.pid}`);
  },
};

process.stdout.write('Listening\n{"level":"info"}\n');
for await (const line of createInterface(process.stdin)) {
  const { id, method, params, error } = JSON.parse(line);
  if (awaited.has(id)) say(awaited.get(id), error ? 'refused' : 'granted');
  else if (method === 'notifications/cancelled') appendFileSync('calls', 'cancelled\n');
  else if (method === 'initialize') {
    const serverInfo = { name: 'odd', version: '1' };
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo },
    });
  } else if (method === 'tools/list') send({ id, result: pages[params?.cursor ?? 0] });
  else if (method === 'tools/call') {
    appendFileSync('calls', `${params.name}\n`);
    TOOLS[params.name](id, params.arguments);
  }
}
