import { expect, test } from '@jest/globals';
import { eventually } from '../rig/rig.js';
import { allText, finish, gate, submit, use } from '../rig/scripts.js';
import { CHANNELS, inTurn, type Scene, startWith } from './scene.js';

const REPORT = '# Tides\n\nHigh water at 06:10.\n';

export function wholeMission(scene: Scene): void {
  test.concurrent.each(CHANNELS)(
    '%s: a message becomes a mission, with one progress message, a result and its files',
    async (name) => {
      const [chat, held] = [scene.chat(name), gate()];
      const { goal } = scene.rig.script({
        desk: () => use('start_mission', { goal: 'Write the tide table' }),
        leader: ({ latest }) =>
          latest.includes('Checkpoint:')
            ? finish('**Ready** for @channel <!here> <at id=all></at>')
            : undefined,
        worker: async ({ step }) =>
          step === 0
            ? use('write_file', { path: 'tides.md', content: REPORT })
            : ((await held.pass()) ?? submit()),
      });
      chat.say('/team direct');
      const { id } = chat.say(goal);
      await eventually('a reaction', () => scene.services[name].reacted.includes(id));
      const progress = await chat.sees(/Mission 1 is running.*In work: Do a/s);
      held.open();

      expect((await chat.sees(/^tides\.md$/)).file!.content.toString()).toBe(REPORT);
      expect((await chat.sees(/is delivered, with 1 of 1 tasks done/)).id).toBe(progress.id);
      expect(chat.shown().map(({ text, file }) => file?.name ?? text.slice(0, 22))).toEqual([
        'You are talking to the',
        'Mission 1 has started:',
        'Mission 1 is delivered',
        'Mission 1 has a result',
        'tides.md',
      ]);
      expect(chat.shown()[3].styles).toContain('bold:Ready');
      expect(chat.shown().flatMap(({ pings }) => pings)).toEqual([]);
      const [first] = await (await chat.mission('direct')).commits();
      expect(first.commit.actor).toEqual(chat.actor);
    },
  );
}

export function knowledge(scene: Scene): void {
  test.concurrent.each(CHANNELS)(
    '%s: attached files become knowledge, and one that cannot is named',
    async (name) => {
      const chat = scene.chat(name);
      const { goal, requests } = scene.rig.script({
        desk: () => ({ text: 'Noted.' }),
        worker: inTurn(use('search_knowledge', { query: 'lighthouse code' })),
      });
      chat.say('/team direct');
      chat.say('', { file: { name: 'setup.exe', content: 'MZ' } });
      await chat.sees(/setup\.exe was not kept/);
      // The mission is asked for while this file is still on its way.
      const download = scene.services[name].holdDownloads();
      chat.say('', { file: { name: 'harbour.txt', content: 'The lighthouse keeper is Ines.' } });
      chat.say(`/mission ${goal}`);
      chat.say('/help');
      await chat.sees(/These need no model/).finally(download);
      await chat.sees(/has a result/);
      const found = requests.findLast(({ role }) => role === 'worker')!.latest;
      expect(found).toMatch(/harbour\.txt.*keeper is Ines/s);
    },
  );

  test.concurrent('telegram: no mission starts without the file that its message came with', async () => {
    const chat = scene.chat('telegram');
    const file = { name: 'setup.exe', content: 'MZ' };
    chat.say('/mission Read it', { file });
    await chat.sees(/The mission was not started/);
    const { goal, requests } = scene.rig.script({ desk: () => ({ text: 'Send it again.' }) });
    chat.say(goal, { file });
    await chat.sees(/Send it again/);
    expect(allText(requests[0])).toContain('with a file that was refused');
    expect((await chat.conversation())!.missions.size).toBe(0);
  });

  test.concurrent.each(['telegram', 'slack'] as const)('%s: a caption is the message', async (name) => {
    const file = { name: 'Preise für 2031.csv', content: 'item,price\nrope,4\n' };
    const { run } = await startWith(scene.chat(name), 'direct', 'Read the prices', { file });
    const { knowledge: files } = await scene.ask(`{ knowledge(mission: "${run.id}") { nodes { name } } }`);
    expect(files.nodes).toEqual([{ name: file.name }]);
  });
}

export function awkwardResult(scene: Scene): void {
  test.concurrent(
    'slack: a long result comes in order, and a file that cannot be sent holds up no other',
    async () => {
      const chat = scene.chat('slack');
      const lines = Array.from({ length: 400 }, (_, at) => `Finding ${at} holds.`);
      const { goal } = scene.rig.script({
        leader: ({ latest }) => (latest.includes('Checkpoint:') ? finish(lines.join('\n')) : undefined),
        worker: inTurn(
          use('write_file', { path: 'a-empty.txt', content: '' }),
          use('write_file', { path: 'b.md', content: REPORT }),
        ),
      });
      await startWith(chat, 'direct', goal);
      await chat.sees(/a-empty\.txt could not be sent here.*in the console/s);
      await chat.sees(/^b\.md$/);
      const parts = chat.matching(/Finding/).map(({ text }) => text);
      expect(parts.length).toBeGreaterThan(2);
      expect(parts.join('\n').match(/Finding.*/g)).toEqual(lines);
    },
  );
}
