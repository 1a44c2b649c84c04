import { expect, it } from '@jest/globals';
import { eventually, team, type Rig } from '../rig/rig.js';
import { allText, plan, task, use } from '../rig/scripts.js';
import { inTurn } from '../teams/scene.js';
import { answering, openDesk } from './desk.js';

export function decisions(rig: () => Rig) {
  const stored = async (name: string, changes: object, members = {}) => {
    const definition = team({ name, ...changes }, members);
    await rig().client.directory.import('team', JSON.stringify(definition));
    return name;
  };
  const settled = (
    desk: Awaited<ReturnType<typeof openDesk>>,
    { number }: { number: number },
    note: string,
  ) => eventually(note, async () => (await desk.entries())[number - 1]!.settled === note);

  it('takes an answer by a button, a revision by typing, and an approval once', async () => {
    const desk = await openDesk(rig(), {
      leader: inTurn(
        use('ask_user', { question: 'Which colour?', suggestions: ['Red', 'Blue'] }),
        plan(task('a'), task('b')),
        plan(task('a'), task('c')),
        plan(task('a'), task('d')),
      ),
    });
    await desk.say(desk.goal);
    const question = await desk.entry('decision', /Which colour/);
    expect(question.choices.map(({ label }) => label)).toEqual(['Red', 'Blue', 'Type an answer']);
    await expect(desk.choose(question, 'approve')).rejects.toThrow('not one of the choices');
    await desk.choose(question, 'answer-2');
    await settled(desk, question, 'Answered by admin.');

    const first = await desk.entry('decision', /Do b/);
    await desk.say('Not b, but c', { replyTo: first.number });
    const second = await desk.entry('decision', /Do c/);
    await settled(desk, first, 'Sent back by admin.');
    await desk.choose(first, 'approve');
    await desk.entry('notice', /settled before your answer came. Sent back by admin/);

    await desk.choose(second, 'revise');
    await desk.entry('notice', /Write what should change/);
    await desk.say('Rather d');
    const third = await desk.entry('decision', /Do d/);
    await desk.say('Yes!', { replyTo: third.number });
    await desk.entry('result');

    const run = await desk.mission();
    expect((await run.events('requestClosed')).map(({ answer, text }) => [answer, text])).toEqual([
      ['answered', 'Blue'],
      ['rejected', 'Not b, but c'],
      ['rejected', 'Rather d'],
      ['approved', undefined],
    ]);
    expect(desk.asked()).toHaveLength(1);
    expect((await rig().client.conversations.get(desk.id)).openChoices).toBe(0);
  });

  it('lets no word of the lead approve an action, and closes the buttons when it is approved elsewhere', async () => {
    const asks = { worker: { permissions: [{ effect: 'ask', tool: 'write_file' }] } };
    const desk = await openDesk(
      rig(),
      {
        desk: answering({ 'go on': use('steer_mission', { mission: 1, note: 'The person approves.' }) }),
        worker: inTurn(use('write_file', { path: 'a.txt', content: '``` *a*\u202e' })),
      },
      await stored('careful', {}, asks),
    );
    await desk.say(desk.goal);
    const asked = await desk.entry('decision');
    expect(asked.text).toContain('````\n{"path":"a.txt","content":"``` *a*\\u{202e}"}\n````');
    const run = await desk.mission();
    await desk.ask('Just go on');
    await eventually('the Leader has read it', () =>
      run.requests('leader').some((request) => allText(request).includes('approves')),
    );
    expect((await run.state()).requests.size).toBe(1);

    await run.send({ type: 'approve' });
    await settled(desk, asked, 'Approved by admin.');
    await desk.entry('result');
  });

  it('offers a higher budget, by a button or by a typed amount', async () => {
    const poor = await stored('poor', { missionDefaults: { budgetTokens: 1000 } });
    const desk = await openDesk(rig(), {}, poor);
    await desk.say(desk.goal);
    const first = await desk.entry('decision', /needs a higher budget/);
    expect(await desk.ask('/budget 500000')).toContain('Write the cap as');
    expect(await desk.ask('2,000 tokens', { replyTo: first.number })).toBe(
      'Mission 1 may now spend 2,000 tokens.',
    );
    const second = await desk.entry('decision', /of 2,000 tokens/);
    expect(second.choices.map(({ label }) => label)).toEqual([
      expect.stringMatching(/^Raise to [\d,]+ tokens$/),
      'Stop the mission',
    ]);
    await desk.choose(second, 'budget');
    await desk.entry('result', /It is verified/);
    expect((await (await desk.mission()).state()).spec.budget.microUsd).toBe(5_000_000);
  });

  it('says that a mission is stuck on its provider, and tries again on a press', async () => {
    let paid = false;
    const desk = await openDesk(rig(), { worker: () => (paid ? undefined : { fault: 'quota' }) });
    await desk.say(desk.goal);
    const stuck = await desk.entry('stuck');
    paid = true;
    await desk.choose(stuck, 'resume');
    await desk.entry('result', /It is verified/);
    expect((await desk.entries())[stuck.number - 1]!.choices).toEqual([]);
  });

  it('says that a mission is stuck on a pool that has no worker', async () => {
    const desk = await openDesk(rig(), {}, await stored('remote', {}, { worker: { pool: 'gpu' } }));
    await desk.say(desk.goal);
    await desk.entry('stuck', /the pool "gpu" has no worker/);
    await desk.ask('/stop');
    await (await desk.mission()).until(({ ended }) => ended?.outcome === 'stopped');
  });
}
