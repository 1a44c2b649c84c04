import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { CommandHandler, type Bus, type Order } from '#core';
import { missionRef } from '#domain';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { startServers, type TestServers } from '#testing';

const SILENT = { info() {}, warn() {}, error() {} };
const actor = { kind: 'person', id: 'tester' } as const;
/** Each note records how many came before it, so a decision on a stale state shows. */
const notes = {
  decide: (state = [], text) => [{ type: 'noted', text, place: state.length }],
  evolve: (state = [], event) => [...state, event],
};

let servers: TestServers;
let buses: Bus[];
beforeAll(async () => {
  servers = await startServers(['nats']);
  const settings = busSettings(readSettings({ ...servers.env, MUSTERLOG_LEASE_SECONDS: '1' }));
  buses = await Promise.all([1, 2, 3].map(() => connectBus(settings, SILENT)));
});
afterAll(async () => {
  await Promise.all(buses.map((bus) => bus.close()));
  await servers.stop();
});

const handlerOn = (bus: Bus) => new CommandHandler(bus.log, notes);
const newRef = () => ({ ...missionRef(randomUUID()), kind: 'notes' });

describe('the log on JetStream', () => {
  it('stores every acknowledged command of racing writers, in one hash chain', async () => {
    const ref = newRef();
    const handlers = buses.map(handlerOn);
    const texts = Array.from({ length: 60 }, (_, index) => `note ${index}`);
    await Promise.all(texts.map((text, index) => handlers[index % 3].execute(ref, text, { actor })));

    const stored = await buses[0].log.read(ref, 0);
    const events = stored.flatMap(({ commit }) => commit.events);
    expect(events.map(({ text }) => text).sort()).toEqual(texts.toSorted());
    expect(events.map(({ place }) => place)).toEqual(texts.map((_, index) => index));
    expect(stored.map(({ commit }) => commit.previous)).toEqual([
      null,
      ...stored.slice(0, -1).map(({ hash }) => hash),
    ]);
  });

  it.each([15, 16, 17, 700])(
    'reads %d commits whole and in order, from among those of another aggregate',
    async (count) => {
      const [ref, other] = [newRef(), newRef()];
      const handler = handlerOn(buses[0]);
      const texts = Array.from({ length: count }, (_, index) => `note ${index}`);
      for (const text of texts)
        await Promise.all([ref, other].map((to) => handler.execute(to, text, { actor })));
      const stored = await buses[1].log.read(ref, 0);
      expect(stored.map(({ commit }) => [commit.aggregate.id, commit.events[0].text])).toEqual(
        texts.map((text) => [ref.id, text]),
      );
      expect(await buses[1].log.read(ref, stored[2].sequence)).toEqual(stored.slice(3));
    },
  );

  it('stores once a command that three processes send at the same time', async () => {
    const ref = newRef();
    const results = await Promise.all(
      buses.map((bus) => handlerOn(bus).execute(ref, 'once', { actor, commandId: 'same' })),
    );
    expect(results.map(({ ok }) => ok)).toEqual([true, true, true]);
    expect(await buses[0].log.read(ref, 0)).toHaveLength(1);
  });

  it('keeps a commit whole that is larger than any message', async () => {
    const ref = newRef();
    const text = '語'.repeat(1_000_000);
    await handlerOn(buses[0]).execute(ref, text, { actor });
    expect((await handlerOn(buses[1]).load(ref))[0].text === text).toBe(true);
  });

  it('reads directly from a lone server, and from its leader once that is turned off', async () => {
    const ref = newRef();
    await handlerOn(buses[0]).execute(ref, 'note', { actor });
    const nats = await connect(busSettings(readSettings(servers.env)).connection);
    const { streams } = await jetstreamManager(nats);
    expect((await streams.info('MUSTERLOG_LOG')).config.allow_direct).toBe(true);
    const direct = await buses[1].log.read(ref, 0);
    await streams.update('MUSTERLOG_LOG', { allow_direct: false });
    try {
      expect(direct).toHaveLength(1);
      expect(await buses[1].log.read(ref, 0)).toEqual(direct);
    } finally {
      await streams.update('MUSTERLOG_LOG', { allow_direct: true });
      await nats.close();
    }
  });

  it('reads nothing for an id that holds a wildcard', async () => {
    await handlerOn(buses[0]).execute(newRef(), 'private', { actor });
    for (const id of ['*', '>', 'a.b', '']) expect(await buses[0].log.read(missionRef(id), 0)).toEqual([]);
  });

  it("follows one owner's commits from a place, past and future", async () => {
    const [ref, other] = [newRef(), newRef()];
    const handler = handlerOn(buses[0]);
    const { sequence } = await handler.execute(ref, 'before', { actor });
    await handler.execute(ref, 'past', { actor });
    await handler.execute(other, 'elsewhere', { actor });
    const seen = [];
    for await (const { commit } of buses[1].feed.follow(ref, sequence, AbortSignal.timeout(30_000))) {
      if (seen.push(commit.events[0].text) === 2) break;
      await handler.execute(ref, 'future', { actor });
    }
    expect(seen).toEqual(['past', 'future']);
  });
});

describe('a work queue', () => {
  it('holds an order once, and hands it out again only when its runner has let go', async () => {
    const order: Order = { kind: 'turn', mission: 'm-1', thread: 'thread-1', turn: 1 };
    await Promise.all(buses.map((bus) => bus.queue.publish('once', order)));
    const deliveries = [];
    const done = Promise.withResolvers<void>();
    const run = async (_order, context) => {
      if (deliveries.push(context.deliveries) === 1) return 'lost';
      done.resolve();
      return 'done';
    };
    const stops = await Promise.all(buses.map((bus) => bus.queue.serve('once', 5, run)));
    await done.promise;
    await Promise.all(stops.map((stop) => stop()));
    expect(deliveries).toEqual([1, 2]);
  });
});
