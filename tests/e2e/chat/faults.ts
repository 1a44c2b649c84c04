import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { CHATS, chatRecordRef } from '#domain';
import { ROOT } from '#programs';
import { eventually } from '../rig/rig.js';
import { gate, submit, use } from '../rig/scripts.js';
import { CHANNELS, type Scene, startWith } from './scene.js';

export function faults(scene: Scene): void {
  const services = Object.values(scene.services);

  test('Chat replayed: three deliveries across a restart start one mission, and nothing is lost on either side', async () => {
    const [chats, late, held] = [
      CHANNELS.map((name) => scene.chat(name)),
      CHANNELS.map((name) => scene.chat(name)),
      gate(),
    ];
    const { goal } = scene.rig.script({ worker: () => held.pass() });
    const started = await Promise.all(chats.map((chat) => startWith(chat, 'direct', goal)));
    const replay = () => services.map((service, at) => service.redeliver(started[at].sent));
    replay();
    await Promise.all([...chats.map((chat) => chat.sees(/In work/)), ...CHANNELS.map(scene.stored)]);

    // The results are ready while the services are out of reach, so they are still owed at the restart.
    for (const service of services) service.down = true;
    held.open();
    for (const chat of chats) {
      await eventually('a result', async () =>
        (await chat.conversation('direct'))!.entries.some(({ kind }) => kind === 'result'),
      );
    }
    await scene.rig.restart(async () => {
      expect(chats.flatMap((chat) => chat.matching(/has a result/))).toEqual([]);
      for (const service of services) service.down = false;
      replay();
      for (const chat of late) chat.say('/mission Said while it was down');
    });

    for (const [at, chat] of chats.entries()) {
      await late[at].sees(/has started: Said while it was down/);
      await chat.sees(/is delivered/);
      expect(chat.shown().map(({ text }) => /talking|started|delivered|result/.exec(text)?.[0])).toEqual([
        'talking',
        'started',
        'delivered',
        'result',
      ]);
      const { missions, entries } = (await chat.conversation('direct'))!;
      expect([missions.size, entries.filter(({ kind }) => kind === 'said').length]).toEqual([1, 2]);
    }
  });

  test("Hidden approval: a grandchild's request outlives a restart in the chat and the console, and runs once", async () => {
    const folder = await mkdtemp(path.join(tmpdir(), 'musterlog-effects-'));
    await scene.team(
      'asking',
      { planApproval: 'never' },
      { permissions: [{ effect: 'ask', tool: 'run_command' }] },
    );
    const delegate = (brief: string, { step, latest }: { step: number; latest: string }) =>
      step === 0
        ? use('spawn', { agent: 'asking-expert', brief })
        : latest.includes('has finished')
          ? submit()
          : { text: 'Waiting.' };
    const cases = await Promise.all(
      CHANNELS.map(async (name) => {
        const [chat, file] = [scene.chat(name), path.join(folder, name)];
        const command = `echo '*ran* _once_' >> '${file}'`;
        const { goal } = scene.rig.script({
          worker: (request) => delegate('Child.', request),
          helper: (request) =>
            request.firstMessage.includes('Child.')
              ? delegate('Grandchild.', request)
              : request.step === 0
                ? use('run_command', { command })
                : undefined,
        });
        const { run } = await startWith(chat, 'asking', goal);
        await run.until(({ requests }) => requests.size === 1);
        return { chat, run, file, command };
      }),
    );
    // One is in its chat before the restart. The others may or may not be.
    await cases[0].chat.sees(/asks to run/);
    await scene.rig.restart();

    const { inbox } = await scene.ask('{ inbox(first: 1000) { nodes { id } } }');
    for (const { chat, run, file, command } of cases) {
      const asked = await chat.sees(/asks to run/);
      expect(asked.text).toContain(command);
      expect(inbox.nodes).toContainEqual({ id: run.id });
      await expect(readFile(file)).rejects.toThrow('ENOENT');
      chat.press(asked, 'Approve');
      await scene.send('approve', `mission: "${run.id}" request: "request-1"`);
      await chat.sees(/has a result/);
      expect(await readFile(file, 'utf8')).toBe('*ran* _once_\n');
      const closed = await run.events('requestClosed');
      expect(closed).toHaveLength(1);
      expect(await chat.sees(/Approved by/)).toMatchObject({
        id: asked.id,
        buttons: [],
        text: expect.stringContaining((closed[0].actor as { id: string }).id),
      });
      expect(chat.matching(/asks to run/)).toHaveLength(1);
    }
    await rm(folder, { recursive: true });
  });

  test('a request of which the service refuses a part gets no buttons, and the chat is told where it is', async () => {
    const { slack } = scene.services;
    const chat = scene.chat('slack');
    await scene.team(
      'wordy',
      { planApproval: 'never' },
      { permissions: [{ effect: 'ask', tool: 'write_file' }] },
    );
    const content = `${'word '.repeat(100)}Unspeakable ${'word '.repeat(1000)}Last`;
    const { goal } = scene.rig.script({ worker: () => use('write_file', { path: 'a.txt', content }) });
    slack.forbidden = /Unspeakable/;
    const { run } = await startWith(chat, 'wordy', goal);
    await chat.sees(/A message could not be sent here.*in the console/s);
    expect(chat.matching(/word Last/)).toHaveLength(1);
    expect(chat.shown().flatMap(({ buttons }) => buttons)).toEqual([]);
    expect(slack.refused.splice(0)).toEqual([expect.stringContaining('restricted_action')]);
    slack.forbidden = undefined;
    await run.send({ type: 'stop' });
  });

  test('of two gateways one listens, the other takes over when it freezes, and it takes over again in turn', async () => {
    const { stack } = scene.rig;
    const chats = CHANNELS.map((name) => scene.chat(name));
    const holders = async () => [
      ...(await scene.rig.link().aggregates.chats.load(CHATS))!.listeners.values(),
    ];
    let asked = 0;
    async function everyChatAnswersOnce() {
      asked += 1;
      for (const chat of chats) chat.say('/status');
      await Promise.all(chats.map((chat) => chat.sees(/No mission/, asked)));
      expect(chats.map((chat) => chat.shown().length)).toEqual([asked, asked, asked]);
      // A gateway that stops between sending a message and recording it may have it sent twice.
      for (const chat of chats) {
        const record = chatRecordRef((await chat.conversation())!.id);
        await eventually(
          'the record',
          async () => (await scene.rig.link().aggregates.chatRecords.load(record))?.size === asked,
        );
      }
    }
    const handedOver = (from: string[]) =>
      eventually('a new listener', async () => (await holders()).every((id) => !from.includes(id)));

    await everyChatAnswersOnce();
    const [[first], atFirst] = await Promise.all([scene.rig.pids('gateway'), holders()]);
    for (const service of services) service.mostListeners = 1;
    const env = {
      ...stack.env,
      MUSTERLOG_PORT: '0',
      MUSTERLOG_TOKEN: stack.token,
      MUSTERLOG_SECRET: 'a'.repeat(64),
    };
    const second = execa(process.execPath, [path.join(ROOT, 'dist/apps/gateway/src/main.js')], {
      env,
      extendEnv: false,
      reject: false,
      all: true,
    });
    let output = '';
    second.all.on('data', (chunk) => (output += chunk));
    try {
      await eventually(
        () => `the second gateway is ready: ${output}`,
        () => /ready|listening/i.test(output),
      );
      await everyChatAnswersOnce();
      expect([services.map((service) => service.mostListeners), await holders()]).toEqual([
        [1, 1, 1],
        atFirst,
      ]);

      process.kill(first, 'SIGSTOP');
      try {
        for (const service of services) service.dropListeners();
        await handedOver(atFirst);
        await everyChatAnswersOnce();
      } finally {
        process.kill(first, 'SIGCONT');
      }
      await everyChatAnswersOnce();
      const atSecond = await holders();
      second.kill('SIGTERM');
      await Promise.all([second, handedOver(atSecond)]);
      await everyChatAnswersOnce();
      expect(await scene.rig.pids('gateway')).toEqual([first]);
    } finally {
      second.kill('SIGKILL');
      await second;
    }
    // The gateway that woke may poll once more before it learns that it was replaced.
    expect(scene.services.telegram.refused.splice(0).filter((line) => !line.includes('409'))).toEqual([]);
  });
}
