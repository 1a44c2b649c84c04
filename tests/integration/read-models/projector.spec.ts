import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { until } from '../../e2e/gateway/api.js';
import { readModelsIn, startFront } from '../../e2e/gateway/front.js';

let front, api, copies, missions, followed;
let sent = 0;

beforeAll(async () => {
  front = await startFront();
  [api, ...copies] = await Promise.all([front.gateway(), front.memory(), front.memory()]);
  const start = async (_, n) => (await api.start({ goal: 'A goal' }, `mission ${n}`)).id;
  missions = await Promise.all(Array.from({ length: 6 }, start));
  followed = api.watch(
    `subscription { missionEvents(mission: "${missions[0]}", types: ["messageSent"]) { data } }`,
  );
});
afterAll(() => {
  followed?.stop();
  return front?.stop();
});

/** The shards that a copy last said it projects. */
const shardsOf = (copy) =>
  JSON.parse(
    copy
      .log()
      .match(/.*"Projecting".*/g)
      ?.at(-1) ?? '{}',
  ).shards ?? [];

async function round() {
  const text = `text: "${sent++}"`;
  const receipts = await Promise.all(missions.map((id) => api.command('prompt', id, text)));
  expect(receipts.filter(({ refusal }) => refusal)).toEqual([]);
}

/** Writes to every mission before, during and after the mishap. */
async function writeThrough(mishap) {
  await round();
  await Promise.all([round().then(round), mishap()]);
  await round();
}

async function expectEverythingOnce() {
  await until(async () => !(await api.post('{ missions { nodes { id } } }')).errors);
  const { messages, commits } = await readModelsIn(front.mongo);
  const texts = Array.from({ length: sent }, (_, n) => String(n));
  for (const id of missions) {
    const own = messages.filter(({ mission, kind }) => mission === id && kind === 'message');
    expect(own.sort((a, b) => a.order.localeCompare(b.order)).map(({ text }) => text)).toEqual(texts);
  }
  const last = await front.bus.feed.lastSequence('all');
  expect(commits.map(({ _id }) => _id)).toEqual(Array.from({ length: last }, (_, n) => n + 1));
  await until(() => followed.failure ?? followed.items.length >= sent);
  expect(followed.failure ?? followed.items.map(({ data }) => data.message.text)).toEqual(texts);
}

describe('the projector', () => {
  it('divides the shards between two copies', async () => {
    await until(() => copies.every((copy) => shardsOf(copy).length === 8));
    expect(new Set(copies.flatMap(shardsOf)).size).toBe(16);
    await writeThrough(() => undefined);
    await expectEverythingOnce();
  });

  it('takes over from a frozen copy, which overwrites nothing when it wakes with old commits', async () => {
    await writeThrough(() => copies[0].child.kill('SIGSTOP'));
    await until(() => shardsOf(copies[1]).length === 16);
    await expectEverythingOnce();
    const before = await readModelsIn(front.mongo);
    const frozenAt = copies[0].log().length;
    copies[0].child.kill('SIGCONT');
    // Its writer is refused, unless a new share of the shards ends that writer first.
    await until(() => /positions have moved|Projecting/.test(copies[0].log().slice(frozenAt)));
    expect(await readModelsIn(front.mongo)).toEqual(before);
    await until(() => shardsOf(copies[1]).length === 8);
  });

  it('loses and doubles nothing through kill -9 of MongoDB', async () => {
    await writeThrough(() => front.killServer('mongodb'));
    await expectEverythingOnce();
  });

  it('loses and doubles nothing through kill -9 of a copy', async () => {
    await writeThrough(() => copies[0].kill());
    await expectEverythingOnce();
  });

  it('rebuilds the same documents from the log when the database is dropped', async () => {
    const live = await readModelsIn(front.mongo);
    await front.mongo.db().dropDatabase();
    await expectEverythingOnce();
    expect(await readModelsIn(front.mongo)).toEqual(live);
  });

  it('writes over documents that have outlived their positions', async () => {
    const db = front.mongo.db();
    const { name } = (await db.listCollections().toArray()).find((one) => one.name.endsWith('_positions'));
    await db.dropCollection(name);
    await round();
    await expectEverythingOnce();
  });

  it('takes commands with no copy running, and says that a fresh read is not to be had', async () => {
    await copies[1].kill();
    const [id] = missions;
    expect((await api.command('pause', id)).refusal).toBeNull();
    const stale = await api.ask(`{ mission(id: "${id}", allowStale: true) { status } }`);
    expect(stale.mission.status).toBe('planning');
    expect((await api.post(`{ mission(id: "${id}") { status } }`)).code).toBe('PROJECTION_BEHIND');
  });
});
