import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import mongoose from 'mongoose';
import * as domain from '#domain';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { connectionOptions, Projector, ReadModels } from '#read-models';
import { startServers } from '#testing';
import { until } from '../../e2e/gateway/api.js';
import { everyType, FOLDER, isMessage, logsIn, readLog, typesIn } from './log-file.js';
import { deciderNameOf, openLines, summaryOf } from './open-lines.js';

const SILENT = { info() {}, warn() {}, error() {} };
const NO_INDEXES = { replay: async () => ({ count: 0, differing: [] }) };
const files = logsIn(FOLDER);

let servers, settings, nats, mongo;
beforeAll(async () => {
  servers = await startServers(['nats', 'mongodb']);
  settings = busSettings(readSettings(servers.env));
  const { uri, ...options } = connectionOptions(servers.env.MONGODB_URI);
  [nats, mongo] = await Promise.all([
    connect(settings.connection),
    mongoose.createConnection(uri, options).asPromise(),
  ]);
});
afterAll(async () => {
  await Promise.all([nats?.close(), mongo?.close()]);
  await servers?.stop();
});

it('the list of event types has every kind of aggregate', () => {
  const deciders = Object.keys(domain).filter((name) => name.endsWith('Decider'));
  expect(Object.keys(domain.EVENT_TYPES).map(deciderNameOf).sort()).toEqual(deciders.sort());
});

it('the golden logs hold every version of every type of event, and no other', () => {
  expect([...typesIn(files.flatMap(readLog))].sort()).toEqual(everyType(domain.EVENT_TYPES).sort());
});

describe.each(files.map((file) => [path.basename(file), readLog(file)]))('%s', (_, lines) => {
  const missions = lines
    .filter(({ head }) => head === 'was')
    .map(({ owner, text }) => [owner, JSON.parse(text)]);

  it('has whole hash chains, and folds to what it always did', () => {
    const folded = [...openLines(lines).values()];
    expect(folded.filter(({ state }) => state === undefined)).toEqual([]);
    expect(
      folded.filter(({ kind }) => kind === 'mission').map(({ id, state }) => [id, summaryOf(state)]),
    ).toEqual(missions);
  });

  it('is read from JetStream and projected, with nothing parked', async () => {
    await (await jetstreamManager(nats)).streams.delete('MUSTERLOG_LOG').catch(() => undefined);
    const bus = await connectBus(settings, SILENT);
    const projector = new Projector(mongo, bus, NO_INDEXES, 6000, SILENT);
    const store = new ReadModels(mongo, bus.feed.id);
    try {
      for (const line of lines) {
        if (line.head === 'blob') await bus.blobs.put(line.owner, Buffer.from(line.text));
        if (isMessage(line)) await jetstream(nats).publish(line.head, line.text);
      }
      const count = lines.filter(isMessage).length;
      expect(
        (await Array.fromAsync(bus.feed.range('all', 0, count))).filter((entry) => 'commit' in entry),
      ).toHaveLength(count);
      const ends = await Promise.all(
        Array.from({ length: bus.feed.shards }, (_, shard) => bus.feed.lastSequence({ shard })),
      );
      await projector.start();
      await until(async () => {
        const positions = await store.positions();
        return ends.every((end, shard) => positions.get(shard) === end);
      });
      expect(await store.collections.of('parked').find().toArray()).toEqual([]);
      for (const [id, was] of missions) {
        const { status, cycle, budget } = await store.get('missions', id);
        const { items } = await store.list('tasks', { mission: id, cycle }, { limit: 1000 });
        const tasks = Object.fromEntries(items.map((task) => [task.id, task.state]));
        expect({ status, tasks, spentTokens: budget.spentTokens }).toEqual(was);
      }
    } finally {
      await projector.stop();
      await bus.close();
    }
  });
});
