import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { jetstream } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { MusterlogClient } from '#client';
import { missionCommits, ENGINE, Eraser } from '#core';
import { deliveriesRef, missionRef } from '#domain';
import { until } from '../../e2e/gateway/api.js';
import { startFront } from '../../e2e/gateway/front.js';
import { cloneMission } from '../../e2e/replay/clone-mission.js';
import { busSettings, readSettings } from '#platform';

let front, gateways, copies, client: MusterlogClient, missions, followers;
const sent = new Map<string, string[]>();

beforeAll(async () => {
  front = await startFront();
  gateways = await Promise.all([front.gateway(), front.gateway()]);
  copies = await Promise.all([front.memory(), front.memory()]);
  client = new MusterlogClient({ url: gateways[0].url, token: front.stack.token });
  missions = [];
  for (const n of [0, 1, 2, 3]) missions.push((await gateways[0].start({ goal: `Goal ${n}` })).id);
  followers = gateways.map((api) =>
    api.watch(`subscription { missionEvents(mission: "${missions[0]}", types: ["messageSent"]) { data } }`),
  );
  for (let n = 0; n < 40; n += 1) await say(missions[1], n);
  const commits = (await missionCommits(front.bus.feed, missions[1])).map(({ commit }) => commit);
  const nats = await connect(busSettings(readSettings(front.stack.env)).connection);
  for (let n = 0; n < 100; n += 1)
    await cloneMission(jetstream(nats), front.bus.feed, commits, `m-clone-${n}`);
  await nats.close();
  await until(async () => !(await gateways[0].post('{ missions { nodes { id } } }')).errors);
});
afterAll(() => {
  for (const follower of followers ?? []) follower.stop();
  return front?.stop();
});

const names = async () => (await front.mongo.db().listCollections().toArray()).map(({ name }) => name);

async function live(model: string) {
  const control = (await names()).find((name) => name.endsWith('_control'));
  const { live: generation } = await front.mongo.db().collection(control).findOne();
  return front.mongo
    .db()
    .collection(control.replace('control', generation ? `${generation}_${model}` : model));
}

/** Writes through one gateway, and must at once read it through the other. */
async function say(id: string, n: number) {
  const texts = sent.get(id) ?? sent.set(id, []).get(id);
  const text = `Message ${texts.length}`;
  expect((await gateways[n % 2].command('prompt', id, `text: "${text}"`)).refusal).toBeNull();
  texts.push(text);
  const read = await gateways[(n + 1) % 2].mission(
    id,
    'conversation(first: 1, newestFirst: true) { nodes { text } }',
  );
  expect(read.conversation.nodes).toEqual([{ text }]);
}

async function whileInUse<Result>(work: () => Promise<Result>) {
  let over = false;
  const users = [missions[0], missions[2], missions[3]].map(async (id) => {
    for (let n = 0; !over; n += 1) {
      await say(id, n);
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  });
  const [result] = await Promise.all([work().finally(() => (over = true)), ...users]);
  for (const follower of followers) {
    await until(() => follower.failure ?? follower.items.length >= sent.get(missions[0]).length);
    expect(follower.failure ?? follower.items.map(({ data }) => data.message.text)).toEqual(
      sent.get(missions[0]),
    );
  }
  return result;
}

describe('a replay', () => {
  it('finds the read models equal while they are being written', async () => {
    const check = await whileInUse(() => client.replay.check());
    expect(check).toMatchObject({ state: 'equal', differences: [] });
    expect(check.commits).toBeGreaterThan(4100);
    expect(check.documents).toBeGreaterThan(check.commits);
  });

  it('names each document that was changed, removed or added behind its back', async () => {
    await (await live('missions')).updateOne({ _id: 'm-clone-1' }, { $set: { goal: 'Forged' } });
    await (await live('missions')).deleteOne({ _id: 'm-clone-2' });
    await (await live('tasks')).insertOne({ _id: 'm-clone-3/0/ghost' });
    expect(await client.replay.check()).toMatchObject({
      state: 'different',
      differenceCount: 3,
      differences: [
        { collection: 'missions', id: 'm-clone-1', kind: 'changed', fields: ['goal'] },
        { collection: 'missions', id: 'm-clone-2', kind: 'missing' },
        { collection: 'tasks', id: 'm-clone-3/0/ghost', kind: 'extra' },
      ],
    });
  });

  it('repairs them by a rebuild, through which both gateways read their writes and miss no event', async () => {
    const old = (await live('missions')).collectionName;
    const rebuild = await whileInUse(async () => {
      const done = await client.replay.rebuild({ idempotencyKey: 'repair' });
      await until(async () => !(await names()).includes(old));
      return done;
    });
    expect(rebuild.state).toBe('switched');
    for (const api of gateways) expect(await api.mission('m-clone-1', 'goal')).toEqual({ goal: 'Goal 1' });
    expect((await names()).filter((name) => name.endsWith('_missions'))).toHaveLength(1);
    expect(await client.replay.rebuild({ idempotencyKey: 'repair' })).toEqual(rebuild);
    expect((await client.replay.check()).state).toBe('equal');
  });

  it("takes over where an erasure has purged a shard's last message", async () => {
    const { log, feed } = front.bus;
    await client.replay.check();
    const { id } = await gateways[0].start({ goal: 'Doomed' });
    const hook = ['w-1', 'w-2', 'w-3', 'w-4'].find((one) => feed.shardOf(one) !== feed.shardOf(id));
    const [{ commit }] = await log.read(missionRef(id), 0);
    const aggregate = deliveriesRef(hook, id);
    const { sequence } = await log.append({ ...commit, aggregate, events: [] }, 0);
    const position = async () =>
      (await (await live('positions')).findOne({ _id: feed.shardOf(hook) })).sequence;
    await until(async () => (await position()) === sequence);
    await new Eraser(front.bus, { missions: { load: () => undefined } }).erase(id, 'retention', {
      actor: ENGINE,
    });
    expect(await feed.lastSequence({ shard: feed.shardOf(hook) })).toBeLessThan(sequence);

    expect((await client.replay.rebuild()).state).toBe('switched');
    expect(await position()).toBe(sequence);
    await whileInUse(() => client.replay.check());
  });

  it('goes on after every copy is killed midway, and until then the old read models answer', async () => {
    const before = (await live('missions')).collectionName;
    const rebuilding = client.replay.rebuild();
    await until(async () =>
      (await client.replay.list()).find(({ state, commits }) => state === 'running' && commits > 0),
    );
    await Promise.all(copies.map((copy) => copy.kill()));
    const [cutShort] = await client.replay.list();
    expect(cutShort).toMatchObject({ kind: 'rebuild', state: 'running' });
    expect((await live('missions')).collectionName).toBe(before);
    expect(await gateways[1].mission('m-clone-7', 'goal')).toEqual({ goal: 'Goal 1' });
    await expect(client.replay.check()).rejects.toThrow('A rebuild is running');

    copies = [await front.memory()];
    expect(await rebuilding).toMatchObject({ id: cutShort.id, state: 'switched' });
    expect((await client.replay.check()).state).toBe('equal');
  });

  it('leaves nothing lost when MongoDB is dropped after a switch', async () => {
    await front.mongo.db().dropDatabase();
    for (const api of gateways)
      await until(
        async () =>
          (await api.post('{ missions(first: 200) { nodes { id } } }')).data?.missions.nodes.length === 104,
      );
    expect(await whileInUse(() => client.replay.check())).toMatchObject({ state: 'equal' });
  });
});
