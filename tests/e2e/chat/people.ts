import { expect, test } from '@jest/globals';
import { MusterlogClient } from '#client';
import { CHATS, standingOf } from '#domain';
import { gate } from '../rig/scripts.js';
import { CHANNELS, type Scene, startWith } from './scene.js';

export function people(scene: Scene): void {
  test.concurrent.each(CHANNELS)(
    '%s: a stranger gets a code, is let in by the owner, and can be put out again',
    async (name) => {
      const chat = scene.chat(name, 'Stranger');
      chat.say('/mission Before pairing');
      chat.say('Hello?');
      const { text } = await chat.sees(/pairing code/);
      await scene.stored(name);
      expect([chat.shown().length, await chat.conversation()]).toEqual([1, undefined]);
      expect(text).toContain(scene.services[name].userId('Stranger'));

      expect((await scene.send('pairChatUser', 'code: "AAAA-AAAA"')).refusal).toEqual({ code: 'notFound' });
      const code = /code (\w{4}-\w{4})/.exec(text)![1].toLowerCase();
      expect(await scene.send('pairChatUser', `code: "${code}"`)).toEqual({
        id: chat.actor.id,
        refusal: null,
      });
      await chat.sees(/Stranger is let in/);
      chat.say('/status');
      await chat.sees(/No mission has been started/);
      const { paired } = (await scene.rig.link().aggregates.chats.load(CHATS))!;
      expect(paired.get(chat.actor.id)).toMatchObject({ pairedBy: 'admin' });

      await scene.send('unpairChatUser', `user: "${chat.actor.id}"`);
      chat.say('/mission After leaving');
      await scene.stored(name);
      const said = (await chat.conversation())!.entries.filter(({ kind }) => kind === 'said');
      expect(said.map((entry) => entry.text)).toEqual(['/status']);
    },
  );

  test.concurrent.each(CHANNELS)(
    '%s: in a group, only a person on the allow-list approves, and the log says who',
    async (name) => {
      const thread = scene.services[name].openThread('approvals');
      const [asker, approver] = [
        scene.group(name, 'approvals', thread),
        scene.group(name, 'approvals', thread),
      ];
      const { run } = await startWith(asker, 'careful', 'Paint the shed', { mention: true });
      const plan = await asker.sees(/has a plan/);
      const outsider = scene.group(name, 'approvals', thread, 'Outsider');
      outsider.press(plan, 'Approve');
      outsider.say('yes', { replyTo: plan.id, mention: true });
      await asker.sees(/pairing code/);
      await scene.stored(name);
      expect((await run.state()).requests.size).toBe(1);

      approver.press(plan, 'Approve');
      expect(await asker.sees(new RegExp(`Approved by ${approver.actor.id}`))).toMatchObject({
        id: plan.id,
        buttons: [],
      });
      expect(await run.events('requestClosed')).toMatchObject([
        { answer: 'approved', actor: approver.actor },
      ]);
      expect((await run.commits())[0].commit.actor).toEqual(asker.actor);
      await asker.sees(/is delivered/);
    },
  );

  test.concurrent.each(CHANNELS)('%s: /team picks the team of one chat', async (name) => {
    const [chat, other] = [scene.chat(name), scene.chat(name)];
    chat.say('/team nobody');
    await chat.sees(/was not taken.*nobody/s);
    chat.say('/team Careful');
    chat.say('/mission Sweep the yard');
    await chat.sees(/has a plan/);
    expect((await (await chat.mission('careful')).state()).spec.team.name).toBe('careful');
    other.say('/team');
    expect((await other.sees(/You are talking to/)).text).not.toContain('"careful"');
  });

  test.concurrent.each(CHANNELS)(
    '%s: each thread is a conversation, and talk among people is left alone',
    async (name) => {
      const threads = [1, 2].map(() =>
        scene.group(name, 'threads', scene.services[name].openThread('threads')),
      );
      const top = scene.group(name, 'threads');
      top.say('Lunch, anyone?');
      top.say('/weather');
      for (const [at, thread] of threads.entries()) {
        const { goal } = scene.rig.script({ desk: () => ({ text: `Answer ${at}` }) });
        thread.say(goal, { mention: true });
        await thread.sees(/Answer/);
      }
      expect(threads.map((thread) => thread.shown().map(({ text }) => text))).toEqual([
        [expect.stringMatching(/^Answer 0\s+\(No mission is running\.\)$/)],
        [expect.stringMatching(/^Answer 1\s+\(No mission is running\.\)$/)],
      ]);
      expect([top.shown(), await top.conversation()]).toEqual([[], undefined]);
      for (const thread of threads) expect((await thread.conversation())!.entries).toHaveLength(2);
      threads[0].say('/status');
      await threads[0].sees(/No mission has been started/);
    },
  );

  test.concurrent(
    'slack: a mention opens a thread, which goes on without one, with the team that /team chose',
    async () => {
      const top = scene.group('slack', 'opened');
      top.say('/team direct', { mention: true });
      const { goal } = scene.rig.script({ desk: () => ({ text: 'Here I am.' }) });
      const thread = scene.group('slack', 'opened', top.say(goal, { mention: true }).id);
      await thread.sees(/Here I am/);
      thread.say('And again');
      await thread.sees(/Here I am/, 2);
      expect([(await thread.conversation('direct'))!.entries.length, top.shown()]).toEqual([4, []]);
    },
  );

  test.concurrent('slack: slash commands work', async () => {
    const chat = scene.chat('slack');
    scene.services.slack.command(chat.from, '/team', 'direct');
    await chat.sees(/the team "direct"/);
    scene.services.slack.command(chat.from, '/musterlog', 'status');
    await chat.sees(/No mission has been started/);
  });

  test.concurrent(
    "telegram: a command reaches an earlier team's mission, unless two teams are at work",
    async () => {
      const chat = scene.chat('telegram');
      const { run } = await startWith(chat, 'careful', 'Mend the fence');
      const plan = await chat.sees(/has a plan/);
      chat.say('/team direct');
      await chat.sees(/the team "direct"/);
      chat.say('/pause');
      await run.until((mission) => standingOf(mission).status === 'paused');

      const held = gate();
      chat.say(`/mission ${scene.rig.script({ leader: held.pass }).goal}`);
      await chat.sees(/Mission 1 has started/, 2);
      chat.say('/stop');
      await chat.sees(/Several teams are at work here/);
      chat.say('/stop', { replyTo: plan.id });
      await run.until(({ ended }) => ended?.outcome === 'stopped');
      held.open();
      expect((await (await chat.mission('direct')).settled()).status).toBe('delivered');
    },
  );

  test.concurrent(
    "telegram: a key that is limited to the chat's team is not shown the other teams",
    async () => {
      const chat = scene.chat('telegram');
      chat.say('/team direct');
      await chat.sees(/picks another.*careful/s);
      chat.say('/team nobody');
      await chat.sees(/was not taken/);
      const { client, stack } = scene.rig;
      const { secret } = await client.keys.create({ name: 'narrow', role: 'viewer', teams: ['direct'] });
      const { id } = (await chat.conversation('direct'))!;
      const shownTo = async ({ conversations }: MusterlogClient) =>
        JSON.stringify(await conversations.entries(id));
      expect(await shownTo(client)).toContain('careful');
      expect(await shownTo(new MusterlogClient({ url: stack.url, token: secret }))).not.toContain('careful');
    },
  );

  test.concurrent('telegram: a lead that is slow says so, and its answer still comes', async () => {
    const [chat, model] = [scene.chat('telegram'), gate()];
    chat.say(scene.rig.script({ desk: async () => (await model.pass()) ?? { text: 'At last.' } }).goal);
    await chat.sees(/slow to answer/).finally(model.open);
    await chat.sees(/At last/);
  });
}
