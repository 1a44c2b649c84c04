import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { afterEach, expect, test } from '@jest/globals';
import { MusterlogClient, RefusalError } from './index.js';

type Answer = (response: ServerResponse) => unknown;
const json =
  (body: object): Answer =>
  (response) =>
    response.end(JSON.stringify(body));
const status =
  (code: number): Answer =>
  (response) =>
    response.writeHead(code).end('<html>');
const hangUp: Answer = (response) => response.destroy();
const receipt = (more = {}) =>
  json({ data: { receipt: { id: 'm-1', cursor: 'c', reply: null, refusal: null, ...more } } });

let close = () => undefined as unknown;
afterEach(() => void close());

/** Gives these answers in turn, and then the last again. The real gateway cannot be made to fail at a chosen moment. */
async function faultyGateway(answers: Answer[], retrySeconds = 60) {
  const bodies: string[] = [];
  const server = createServer((request, response) => {
    text(request).then(
      (body) => (answers[bodies.push(body) - 1] ?? answers.at(-1)!)(response),
      () => undefined,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  close = () => server.close().closeAllConnections();
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { bodies, missions: new MusterlogClient({ url, token: 't', retrySeconds }).missions };
}

test('the operations are valid against schema.graphql, and the generated types are up to date', () => {
  const generate = path.join(import.meta.dirname, '../codegen/generate.ts');
  expect(() => execFileSync(process.execPath, [generate, '--check'], { stdio: 'pipe' })).not.toThrow();
});

test('a command whose outcome is unknown is sent again unchanged, and the next has a new key', async () => {
  const unknown = json({ errors: [{ message: '?', extensions: { code: 'OUTCOME_UNKNOWN' } }] });
  const { missions, bodies } = await faultyGateway([hangUp, status(502), unknown, receipt()]);
  expect(await missions.pause('m-1')).toEqual({ id: 'm-1', cursor: 'c' });
  await missions.pause('m-1');
  expect(bodies.map((body) => body === bodies[0])).toEqual([true, true, true, true, false]);
});

test('an answer that is cut short is asked for again, and a redirect is not followed', async () => {
  const cut: Answer = (response) => response.write('half', () => response.destroy());
  const moved: Answer = (response) => response.writeHead(307, { location: '/elsewhere' }).end();
  const { missions, bodies } = await faultyGateway([cut, (response) => response.end('whole'), moved]);
  expect(await missions.checkLog('m-1', 'log')).toBe('whole');
  await expect(missions.get('m-1')).rejects.toMatchObject({ code: 'BAD_RESPONSE' });
  expect(bodies).toHaveLength(3);
});

test('giving up names the key that was used', async () => {
  const { missions, bodies } = await faultyGateway([hangUp], 0);
  const error = await missions.pause('m-1').catch((error) => error);
  expect(error).toMatchObject({ code: 'UNREACHABLE', idempotencyKey: JSON.parse(bodies[0]!).variables.key });
});

test('a refusal, and a server that is no gateway, are not tried again', async () => {
  const { missions, bodies } = await faultyGateway([
    receipt({ refusal: { code: 'conflict', message: 'No.' } }),
    status(200),
  ]);
  await expect(missions.pause('m-1')).rejects.toBeInstanceOf(RefusalError);
  await expect(missions.get('m-1')).rejects.toMatchObject({ code: 'BAD_RESPONSE' });
  expect(bodies).toHaveLength(2);
});

test('a signal ends the retries with its reason', async () => {
  const controller = new AbortController();
  const { missions } = await faultyGateway([hangUp, () => controller.abort(new Error('Enough'))]);
  await expect(missions.get('m-1', { signal: controller.signal })).rejects.toThrow('Enough');
});

test('an upload starts again from its first byte, but not for a fault of its own', async () => {
  const { missions, bodies } = await faultyGateway([hangUp, json({ snapshot: 's' })]);
  const options = { idempotencyKey: 'k' };
  expect(await missions.upload(async () => Readable.from([Buffer.from('tar')]), options)).toBe('s');
  expect(bodies).toEqual(['tar', 'tar']);
  const broken = async () => Readable.from([0]).map(() => Promise.reject(new Error('Unreadable')));
  await expect(missions.upload(broken, options)).rejects.toThrow('Unreadable');
});
