import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { until } from './api.js';
import { startFront } from './front.js';

let front, one, two;
beforeAll(async () => {
  front = await startFront();
  [one, two] = await Promise.all([front.gateway(), front.gateway(), front.memory()]);
});
afterAll(() => front?.stop());

const follow = (api, id, args = '') =>
  api.watch(`subscription { missionEvents(mission: "${id}" ${args}) { cursor type } }`);
const logged = async (id) =>
  (await two.mission(id, 'events(first: 1000) { nodes { cursor type } }')).events.nodes;
const say = (id, text) => two.command('prompt', id, `text: "${text}"`);

async function all(watcher, count) {
  await until(() => watcher.failure ?? watcher.items.length >= count);
  watcher.stop();
  return watcher.failure ?? watcher.items;
}

describe('subscriptions', () => {
  it("goes on from an event's, a receipt's or a mission's cursor", async () => {
    const { id, cursor } = await two.start({ goal: 'A goal' });
    const atStart = await logged(id);
    await say(id, 'a');
    const [seen, state] = await Promise.all([logged(id), two.mission(id, 'cursor')]);
    await say(id, 'b');
    const events = await logged(id);
    for (const [after, skipped] of [
      ...events.slice(0, -1).map((event, index) => [event.cursor, index + 1]),
      [cursor, atStart.length],
      [state.cursor, seen.length],
    ]) {
      const rest = events.slice(skipped);
      expect(await all(follow(one, id, `after: "${after}"`), rest.length)).toEqual(rest);
    }
    const messages = events.filter(({ type }) => type === 'messageSent');
    expect(await all(follow(one, id, 'types: ["messageSent"]'), 2)).toEqual(messages);
  });

  it("tells a cursor from another log, or from past this one's end, to reload", async () => {
    const { id, cursor } = await two.start({ goal: 'A goal' });
    const edited = (from, to) =>
      Buffer.from(Buffer.from(cursor, 'base64url').toString().replace(from, to)).toString('base64url');
    for (const [after, code] of [
      [edited(/^\w+/, '00000000'), 'RELOAD'],
      [edited(/\d+$/, '999999'), 'RELOAD'],
      ['junk', 'BAD_USER_INPUT'],
    ]) {
      expect(await all(follow(one, id, `after: "${after}"`), 1)).toMatchObject([{ extensions: { code } }]);
      expect((await one.post(`{ mission(id: "${id}", atLeast: "${after}") { id } }`)).code).toBe(code);
      expect(
        (await one.post(`{ mission(id: "${id}") { events(after: "${after}") { nodes { type } } } }`)).code,
      ).toBe(code);
    }
    expect(await all(follow(one, 'm-none'), 1)).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }]);
  });

  it('keeps little for a subscriber that does not read, tells it of the gap, and serves the others', async () => {
    const { id } = await two.start({ goal: 'A goal' });
    const query = `subscription { missionDeltas(mission: "${id}") { thread text gap } }`;
    const send = (thread, text) => front.bus.signals.sendDelta(id, { thread, kind: 'text', text });
    const client = one.socket();
    const connected = new Promise((resolve) => client.on('connected', resolve));
    const [slow, quick] = [one.watch(query, client), one.watch(query)];
    await until(() => {
      send('hello', 'Hello');
      return slow.items.length > 0 && quick.items.length > 0;
    });
    const socket = await connected;
    socket.pause();
    const pieces = 160;
    for (let piece = 0; piece < pieces; piece++) {
      send(`piece-${piece}`, 'x'.repeat(200_000));
      while (quick.items.at(-1).thread !== `piece-${piece}`) await delay(1);
    }
    socket.resume();
    await until(() => slow.items.at(-1).thread === `piece-${pieces - 1}`);
    for (const watcher of [slow, quick]) watcher.stop();
    // What it still gets is all that the gateway and the two sockets' buffers had kept of the 32 MB.
    expect(slow.items.length).toBeLessThan(pieces / 2);
    expect([slow, quick].map(({ items }) => items.some(({ gap }) => gap))).toEqual([true, false]);
  });

  it('goes on at another copy after kill -9, with no gap and no duplicate', async () => {
    const { id } = await two.start({ goal: 'A goal' });
    const before = follow(one, id);
    let writing = true;
    const writer = (async () => {
      for (let count = 0; writing && count < 150; count++) await say(id, count);
      await say(id, 'last');
    })();
    await until(() => before.items.length > 20);
    await one.kill();
    await until(() => before.failure);
    const after = follow(two, id, `after: "${before.items.at(-1).cursor}"`);
    await until(() => after.items.length > 0);
    writing = false;
    await writer;
    const events = await logged(id);
    expect([...before.items, ...(await all(after, events.length - before.items.length))]).toEqual(events);
  });

  it('stays open through kill -9 of NATS', async () => {
    const { id } = await two.start({ goal: 'A goal' });
    const watcher = follow(two, id);
    await until(() => watcher.items.length > 0);
    await front.killServer('nats');
    expect((await say(id, 'after')).refusal).toBeNull();
    const events = await logged(id);
    expect(events.map(({ type }) => type)).toContain('messageSent');
    expect(await all(watcher, events.length)).toEqual(events);
  });

  it('tells its subscribers that it is going away on SIGTERM, and exits', async () => {
    const { id } = await two.start({ goal: 'A goal' });
    const watcher = follow(two, id);
    await until(() => watcher.items.length > 0);
    two.child.kill('SIGTERM');
    expect(await once(two.child, 'exit')).toEqual([0, null]);
    expect((await until(() => watcher.failure)).code).toBe(1001);
  });
});
