import { expect, test } from '@jest/globals';
import { allText, plan, task, use } from '../rig/scripts.js';
import { CHANNELS, inTurn, type Scene, startWith } from './scene.js';

export function decisions(scene: Scene): void {
  /** A Leader that plans again whenever its plan is sent back. */
  const replanning = () =>
    scene.rig.script({
      leader: ({ step, latest }) => (/in (blue|green)/.test(latest) ? plan(task(`take-${step}`)) : undefined),
    });

  test.concurrent.each(CHANNELS)('%s: a question is answered by a button, once', async (name) => {
    const chat = scene.chat(name);
    const question = use('ask_user', { question: 'Which colour?', suggestions: ['Red', '蓝色'.repeat(50)] });
    const { goal, requests } = scene.rig.script({ leader: inTurn(question, plan(task('a'))) });
    const { run } = await startWith(chat, 'direct', goal);
    const asked = await chat.sees(/asks:.*Which colour/s);
    chat.press(asked, /^蓝色/);
    expect(await chat.sees(/Answered by/)).toMatchObject({ id: asked.id, buttons: [] });
    chat.press(asked, 'Red');
    await chat.sees(/settled before your answer came/);
    await chat.sees(/has a result/);
    expect(await run.events('requestClosed')).toMatchObject([{ text: '蓝色'.repeat(50), actor: chat.actor }]);
    expect(allText(requests[1])).toContain('蓝色'.repeat(50));
  });

  test.concurrent.each(CHANNELS)(
    '%s: a plan is revised by a reply to it, and by a message after "Revise"',
    async (name) => {
      const chat = scene.chat(name);
      const { run } = await startWith(chat, 'careful', replanning().goal);
      chat.say('Do it in blue', { replyTo: (await chat.sees(/has a plan/)).id });
      chat.press(await chat.sees(/has a plan/, 2), 'Revise');
      await chat.sees(/Write what should change/);
      chat.say('No, in green');
      chat.press(await chat.sees(/has a plan/, 3), 'Approve');
      await chat.sees(/has a result/);
      expect(await run.events('requestClosed')).toMatchObject([
        { answer: 'rejected', text: 'Do it in blue', actor: chat.actor },
        { answer: 'rejected', text: 'No, in green', actor: chat.actor },
        { answer: 'approved', actor: chat.actor },
      ]);
    },
  );

  test.concurrent.each([
    ['feishu', 'a reply to the invitation'],
    ['feishu', 'a plain message'],
    ['slack', 'a reply to the invitation'],
  ] as const)('%s: after "Revise", %s is the revision', async (name, how) => {
    const chat = name === 'slack' ? scene.chat(name) : scene.group(name, how);
    const { run } = await startWith(chat, 'careful', replanning().goal, { mention: true });
    chat.press(await chat.sees(/has a plan/), 'Revise');
    const invitation = await chat.sees(/Write what should change/);
    chat.say('Do it in blue', { replyTo: how === 'a plain message' ? undefined : invitation.id });
    await chat.sees(/has a plan/, 2);
    expect(await run.events('requestClosed')).toMatchObject([{ answer: 'rejected', text: 'Do it in blue' }]);
  });

  test.concurrent.each(CHANNELS)('%s: a budget is raised by a button, and by /budget', async (name) => {
    const chat = scene.chat(name);
    const { run } = await startWith(chat, 'careful', 'Count the stock');
    const planned = await chat.sees(/has a plan/);
    const cap = (await run.until(({ loans }) => loans.size === 0)).spent.tokens + 1;
    chat.say(`/budget ${cap} tokens`);
    await chat.sees(/may now spend/);
    chat.press(planned, 'Approve');
    const asked = await chat.sees(/needs a higher budget/);
    chat.press(asked, /^Raise to/);
    await chat.sees(/has a result/);
    expect(await run.events('settingsChanged')).toMatchObject([{ actor: chat.actor }, { actor: chat.actor }]);
    expect((await run.state()).spec.budget.tokens).toBeGreaterThan(cap);
    expect(chat.matching(/needs a higher budget/)).toMatchObject([{ id: asked.id, buttons: [] }]);
  });
}
