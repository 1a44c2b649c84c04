import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { Objm } from '@nats-io/obj';
import { connect, TimeoutError } from '@nats-io/transport-node';
import { CommandHandler } from '#core';
import { erasureDecider, erasureRef } from '#domain';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { startServers } from '#testing';

const BUCKET = 'musterlog-blobs';
let servers, bus, nats, store, streams;
beforeAll(async () => {
  servers = await startServers(['nats']);
  const settings = busSettings(readSettings(servers.env));
  bus = await connectBus(settings, { info() {}, warn() {}, error() {} });
  nats = await connect(settings.connection);
  store = await new Objm(jetstream(nats)).open(BUCKET);
  ({ streams } = await jetstreamManager(nats));
});
afterAll(async () => {
  await Promise.all([bus.close(), nats.close()]);
  await servers.stop();
});

const hex = (bytes) => Buffer.from(bytes).toString('hex');

it.each([0, 128 * 1024, 300_000])(
  "stores %d bytes once for racing writers, so that the store's own client reads them",
  async (size) => {
    const content = randomBytes(size);
    const before = (await streams.info(`OBJ_${BUCKET}`)).state.messages;
    const [hash] = await Promise.all([1, 2, 3].map(() => bus.blobs.put('race', content)));
    expect(hex(await store.getBlob(`race/${hash}`))).toBe(hex(content));
    expect((await streams.info(`OBJ_${BUCKET}`)).state.messages - before).toBe(Math.ceil(size / 2 ** 17) + 1);
  },
);

it('keeps a blob whose record was stored but not acknowledged', async () => {
  const { requests } = bus.blobs;
  const ask = requests.ask.bind(requests);
  const losing = jest.spyOn(requests, 'ask').mockImplementation(async (subject, ...rest) => {
    const answer = await ask(subject, ...rest);
    if (subject.includes('.M.')) throw new TimeoutError();
    return answer;
  });
  const content = randomBytes(1000);
  await expect(bus.blobs.put('late', content)).rejects.toThrow('timeout');
  const hash = await bus.blobs.put('late', content);
  losing.mockRestore();
  expect(hex(await bus.blobs.get('late', hash))).toBe(hex(content));
});

it('mends a blob that has lost its chunks, when it is put again', async () => {
  const content = randomBytes(1000);
  const hash = await bus.blobs.put('torn', content);
  const { nuid } = await store.info(`torn/${hash}`);
  await streams.purge(`OBJ_${BUCKET}`, { filter: `$O.${BUCKET}.C.${nuid}` });
  await expect(bus.blobs.get('torn', hash)).rejects.toThrow('is damaged');
  await bus.blobs.put('torn', content);
  expect(hex(await bus.blobs.get('torn', hash))).toBe(hex(content));
});

it("purges one mission's blobs beside another purge, with no reader that could wait for what is gone", async () => {
  const other = await connectBus(busSettings(readSettings(servers.env)), console);
  const kept = await bus.blobs.put('gone-not', randomBytes(10));
  const before = (await streams.info(`OBJ_${BUCKET}`)).state.messages;
  await Promise.all(Array.from({ length: 50 }, () => bus.blobs.put('gone', randomBytes(10))));
  await new CommandHandler(bus.log, erasureDecider).execute(
    erasureRef('gone'),
    { type: 'erase', reason: 'request' },
    { actor: { kind: 'person', id: 'tester' } },
  );
  const readers = nats.subscribe(`$JS.API.CONSUMER.CREATE.OBJ_${BUCKET}.>`);
  await nats.flush();
  await Promise.all([bus.purge('gone'), other.purge('gone')]).finally(() => other.close());
  await readers.drain();
  expect(readers.getReceived()).toBe(0);
  expect((await streams.info(`OBJ_${BUCKET}`)).state.messages).toBe(before);
  expect(await bus.blobs.get('gone-not', kept)).toHaveLength(10);
});
