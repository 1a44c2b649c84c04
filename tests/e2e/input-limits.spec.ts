// Input at and just past the limits of docs/limits.md, on one stack. That page says where the other limits are tested.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { zipSync } from 'fflate';
import { MusterlogError } from '#client';
import { eventually, startRig, type Rig } from './rig/rig.js';
import { use } from './rig/scripts.js';

const MIB = 2 ** 20;
const text = (length: number) => 'x '.repeat(length).slice(0, length - 1) + 'x';
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

let rig: Rig;
let mission: string;
let conversation: string;
let team: string;
beforeAll(async () => {
  rig = await startRig({ env: { MUSTERLOG_RATE_LIMIT: '0' } });
  const run = await rig.start({ leader: () => use('sleep', { seconds: 3600, reason: 'Idle.' }) });
  mission = (await run.settled()).id;
  await rig.client.missions.pause(mission);
  conversation = (await rig.client.conversations.open()).id;
  team = (await Array.fromAsync(rig.client.directory.teams()))[0]!.id;
});
afterAll(() => rig.stop());

/** The refusal names the limit, is none that a client would retry, and leaves no commit of the sender's. */
async function expectRefusal(send: () => Promise<unknown>, limit: number | string) {
  const { feed } = rig.link().bus;
  const shards = times(feed.shards, (shard) => ({ shard }));
  const before = await Promise.all(shards.map((shard) => feed.lastSequence(shard)));
  const error = await send().then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(MusterlogError);
  const { code, message } = error as MusterlogError;
  expect(['invalid', 'limit', 'BAD_USER_INPUT', 'TOO_LARGE']).toContain(code);
  expect(message.replace(/(?<=\d),(?=\d{3})/g, '')).toMatch(new RegExp(`(?<!\\d)${limit}(?!\\d)`));
  expect(message.length).toBeLessThan(500);
  for (const [index, shard] of shards.entries()) {
    const since = await Array.fromAsync(feed.range(shard, before[index]!, await feed.lastSequence(shard)));
    expect(since.filter((entry) => 'commit' in entry && entry.commit.actor.kind === 'person')).toEqual([]);
  }
}

const start = (input: object, idempotencyKey?: string) =>
  rig.client.missions.start({ goal: 'Wait for approval.', ...input }, { idempotencyKey });
const stages = (count: number) =>
  times(count, (n) => ({
    id: `s${n}`,
    title: 'Stage',
    ...(n === 0 ? { tasks: 'planned' } : { brief: 'Do.', criteria: ['Done'] }),
  }));
const saveProtocol = (name: string, count: number) =>
  rig.client.protocols.save(
    JSON.stringify({ name, suits: 'Tests.', prompt: 'Plan.', stages: stages(count) }),
  );
const skillText = (length = 100) => {
  const head = `---\nname: s${randomUUID().slice(0, 8)}\ndescription: A skill.\n---\n`;
  return head + text(length - head.length);
};
const importSkill = (files: Record<string, Uint8Array>) =>
  rig.client.skills.import(zipSync({ 'SKILL.md': Buffer.from(skillText()), ...files }));
const members = (count: number) =>
  times(count, (n) => ({ id: `m${n}`, role: ['leader', 'verifier'][n] ?? 'worker' }));
const population = (more: object) => rig.client.simulation.samplePopulation(more);

/** The desk acts in the sender's name until it has answered, and that must not fall into the next test. */
async function say(words: string, options?: object) {
  const { conversations } = rig.client;
  await conversations.say(conversation, words, options);
  await eventually('the answer', async () => !(await conversations.get(conversation)).busy);
}

async function sayWithFiles(count: number) {
  const { conversations } = rig.client;
  const files = await Promise.all(
    times(count, (n) => conversations.upload(conversation, `${n}.txt`, Buffer.from('A file.'))),
  );
  return say('/status', { files });
}

it.each<[string, number, (size: number) => Promise<unknown>, string?]>([
  ['an idempotency key', 200, (size) => start({}, text(size))],
  ['a page', 1000, (first) => rig.client.graphql(`{ missions(first: ${first}) { nodes { id } } }`)],
  ['a goal', 100_000, (size) => start({ goal: text(size) })],
  ['criteria', 30, (count) => start({ criteria: times(count, (n) => `Criterion ${n}`) })],
  ['a criterion', 2000, (size) => start({ criteria: [text(size)] })],
  ['checks', 20, (count) => start({ checks: times(count, (n) => `echo ${n}`) })],
  ['a check', 4000, (size) => start({ checks: [`: ${text(size - 2)}`] })],
  ['a message to a mission', 100_000, (size) => rig.client.missions.prompt(mission, { text: text(size) })],
  ["a team's members", 100, (count) => start({ teamDefinition: { name: 'big', members: members(count) } })],
  ['a message at the desk', 20_000, (size) => say(text(size))],
  ['its files', 10, sayWithFiles],
  ['a lesson', 700, (size) => rig.client.lessons.add(text(size))],
  ['a note', 100_000, (size) => rig.client.whiteboard.write(mission, 'long', { text: text(size) })],
  ['a SKILL.md', 200_000, (size) => rig.client.skills.save(skillText(size))],
  [
    "a skill's files",
    500,
    (count) => importSkill(Object.fromEntries(times(count - 1, (n) => [`${n}.txt`, Buffer.from('x')]))),
  ],
  [
    "a skill's size",
    20 * MIB,
    (size) => importSkill({ 'large.txt': Buffer.alloc(size - 100, 'x') }),
    '20 MiB',
  ],
  ["a protocol's stages", 12, (count) => saveProtocol('long', count)],
  ['personas', 1000, (size) => population({ size, segments: [{ name: 'All' }] })],
  ['segments', 20, (count) => population({ segments: times(count, (n) => ({ name: `Segment ${n}` })) })],
  ["an environment's state", 100_000, (size) => start({ environment: { state: { a: text(size - 8) } } })],
  [
    "an environment's events",
    100,
    (count) =>
      start({
        environment: { state: {}, events: times(count, (n) => ({ name: `e${n}`, afterSeconds: 9000 })) },
      }),
  ],
  ['a search of knowledge', 2000, (size) => rig.client.knowledge.search({ team }, text(size))],
])('takes %s at %d, and refuses one more', async (...[, limit, send, named]) => {
  await expectRefusal(() => send(limit + 1), named ?? limit);
  await send(limit);
});

it.each<[string, number, number, (index: number) => Promise<unknown>]>([
  ['notes', 200, 1, (n) => rig.client.whiteboard.write(mission, `note-${n}`, { text: 'A note.' })],
  ['protocols', 50, 1, (n) => saveProtocol(`protocol-${n}`, 1)],
  ['lessons', 300, 0, (n) => rig.client.lessons.add(`${randomUUID()} ${n}`, { scope: 'team', owner: team })],
  ['webhooks', 100, 0, (n) => rig.client.webhooks.create({ name: `Hook ${n}`, kind: 'wake', mission })],
])('holds %s up to %d, and refuses one more', async (_, limit, mayExist, add) => {
  for (let index = mayExist; index < limit; index += 1) await add(index);
  // One was made above, unless this test runs alone.
  if (mayExist) await add(0).catch(() => undefined);
  await expectRefusal(() => add(limit), limit);
});

it.each([
  ['POST', '/graphql', 2 * MIB, '2 MiB'],
  ['PUT', '/imports', 4096 * MIB, '4 GiB'],
  ['PUT', '/knowledge?name=a.txt&mission=MISSION', 100 * MIB, '100 MB'],
  ['PUT', '/conversations/CONVERSATION/files?name=a.txt', 100 * MIB, '100 MB'],
  ['POST', '/a2a/TEAM', 32 * MIB, '32 MiB'],
  ['POST', '/mcp', 32 * MIB, '32 MiB|33554432 bytes'],
])('refuses %s %s past %d bytes', async (method, route, limit, named) => {
  const ids = { MISSION: mission, CONVERSATION: conversation, TEAM: team };
  const headers = {
    authorization: `Bearer ${rig.stack.token}`,
    'content-type': method === 'POST' ? 'application/json' : 'application/octet-stream',
    'content-length': limit + 1,
    accept: 'application/json, text/event-stream',
  };
  const sending = request(rig.stack.url + route.replace(/[A-Z]{4,}/, (name) => ids[name]), {
    method,
    headers,
  });
  // The large ones must be refused by their length, before they are sent.
  if (limit > 32 * MIB) sending.flushHeaders();
  else sending.end(Buffer.alloc(limit + 1, ' '));
  const [response] = (await once(sending, 'response')) as [IncomingMessage];
  sending.on('error', () => undefined);
  const body = JSON.stringify(await json(response));
  sending.destroy();
  expect([response.statusCode, body]).toEqual([413, expect.stringMatching(named)]);
});

it('refuses an A2A message with 51 files', async () => {
  const files = times(51, (n) => ({ raw: btoa('A file.'), filename: `${n}.txt` }));
  const message = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: 'Read these.' }, ...files] };
  const response = await fetch(`${rig.stack.url}/a2a/${team}`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${rig.stack.token}`,
      'content-type': 'application/json',
      'a2a-version': '1.0',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message } }),
  });
  expect(await response.text()).toContain('A message may have 50 files');
});

it("tells the lead at the desk that it cannot open a conversation's 21st mission", async () => {
  const { conversations } = rig.client;
  const { id } = await conversations.open();
  const { goal } = rig.script({
    leader: () => use('sleep', { seconds: 3600, reason: 'Idle.' }),
    desk: (request) => (request.step === 0 ? undefined : { text: request.latest }),
  });
  for (let count = 1; count <= 21; count += 1) {
    await conversations.say(id, `${goal} Number ${count}.`);
    if (count <= 20)
      await eventually('the start', async () => (await conversations.get(id)).missions.length === count);
  }
  await eventually('the refusal', async () =>
    (await conversations.entries(id)).some((entry) => entry.text.includes('can have 20 open missions')),
  );
});

it('still has what it took, and goes on', async () => {
  expect((await rig.client.whiteboard.get(mission, 'note-199')).name).toBe('note-199');
  expect((await (await rig.start({})).settled()).status).toBe('delivered');
});
