import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { CHATS, chatRecordRef } from '#domain';
import { CHANNELS, setScene, startWith } from '../chat/scene.js';
import { eventually } from '../rig/rig.js';

const scene = setScene('pull');

test('restored over a stack that was only started, chats get what was owed, nothing twice, and a new approval', async () => {
  const { rig } = scene;
  const services = Object.values(scene.services);
  const [told, asked, owed] = [1, 2, 3].map(() => CHANNELS.map((name) => scene.chat(name)));
  const start = (chats, team: string) =>
    Promise.all(chats.map((chat) => startWith(chat, team, rig.script({}).goal)));
  const [, waiting] = await Promise.all([
    start(told, 'direct'),
    start(asked, 'careful'),
    start(owed, 'careful'),
  ]);
  const [plans] = await Promise.all([
    Promise.all(asked.map((chat) => chat.sees(/has a plan/))),
    ...told.flatMap((chat) => [chat.sees(/has a result/), chat.sees(/is delivered/)]),
    ...owed.map((chat) => chat.sees(/has a plan/)),
  ]);
  const isRecorded = async (chat, team: string) => {
    const record = await rig
      .link()
      .aggregates.chatRecords.load(chatRecordRef((await chat.conversation(team)).id));
    return record?.size === chat.shown().length;
  };
  for (const chat of told) await eventually('all is recorded as sent', () => isRecorded(chat, 'direct'));
  for (const chat of [...asked, ...owed])
    await eventually('all is recorded as sent', () => isRecorded(chat, 'careful'));
  await Promise.all(CHANNELS.map(scene.stored));

  for (const service of services) service.down = true;
  for (const chat of owed) {
    await (await chat.mission('careful')).send({ type: 'approve' });
    await eventually('a result', async () =>
      (await chat.conversation('careful'))!.entries.some(({ kind }) => kind === 'result'),
    );
  }
  const file = path.join(rig.stack.home, 'stack.backup');
  expect(await rig.stack.cli(['backup', '--out', file])).toMatchObject({ exitCode: 0 });
  const before = structuredClone(told.map((chat) => chat.shown()));

  await rig.restart(async () => {
    for (const folder of ['nats', 'mongodb', 'temporal'])
      rmSync(path.join(rig.stack.home, folder), { recursive: true });
    for (const service of services) service.down = false;
  });
  await eventually(
    'the new stack listens',
    async () => (await rig.link().aggregates.chats.load(CHATS))?.listeners.size === 3,
  );
  await rig.restart(async () =>
    expect(await rig.stack.cli(['restore', file])).toMatchObject({ exitCode: 0 }),
  );

  for (const chat of owed) await chat.sees(/has a result/);
  for (const [at, chat] of asked.entries()) {
    const { run } = waiting[at];
    await run.send({ type: 'resume' });
    const again = await chat.sees(/has a plan/, 2);
    chat.press(plans[at], 'Approve');
    await chat.sees(/settled before your answer came/);
    expect((await run.state()).tasks.size).toBe(0);
    chat.press(again, 'Approve');
    await chat.sees(/has a result/);
  }
  expect(told.map((chat) => chat.shown())).toEqual(before);
  for (const chat of [...asked, ...owed])
    expect([/has started/, /has a result/].map((words) => chat.matching(words).length)).toEqual([1, 1]);
}, 600_000);
