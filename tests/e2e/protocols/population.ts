import { expect, test } from '@jest/globals';
import { eventually } from '../rig/rig.js';
import { allText, finish, submit, use } from '../rig/scripts.js';
import { inTurn, resultsOf, type Scene } from '../teams/scene.js';

/** Personas are told nothing of the mission, so the script's tag travels in the population's description. */
const townOf = (goal: string) => `
description: "${/\[script.*/.exec(goal)![0]}"
size: 40
segments:
  - { name: Students, weight: 3, traits: { age: { min: 18, max: 25 }, home: [hall, flat] } }
  - { name: Retired, weight: 1, traits: { age: { min: 65, max: 90 } } }
`;
const QUESTIONS = [{ text: 'Would you pay?', options: ['Yes', 'No'] }, { text: 'Why?' }];
const answer = ({ firstMessage }) => ({
  text: firstMessage.includes('group: Students')
    ? 'Sure!\n\n**1.** Yes - I would.\n**2.** It saves time.'
    : '1. No idea, really.\n2. I walk.',
});

export function population(scene: Scene) {
  async function start(cast, more = {}) {
    const { goal, requests } = scene.rig.script(cast);
    const { id } = await scene.rig.client.missions.start({
      goal,
      approvePlans: true,
      population: townOf(goal),
      ...more,
    });
    return scene.rig.follow(id, requests);
  }

  test('a survey gives distributions and a chart, an interview remembers, and the engine labels both simulated', async () => {
    const run = await start({
      consultant: answer,
      worker: inTurn(
        use('survey_population', { questions: QUESTIONS, sample: 12 }),
        use('interview_persona', { persona: 'persona-2', question: 'Tell me more.' }),
        ({ messages }) =>
          use('write_file', {
            path: 'poll.md',
            content: `## Poll\n\n${/```chart[^]*?```/.exec(allText({ messages }))![0]}\n`,
          }),
        submit('Most people would pay.'),
      ),
      leader: ({ step, latest }) =>
        step === 0
          ? use('submit_plan', {
              criteria: ['It is asked'],
              tasks: [
                {
                  id: 'a',
                  title: 'Ask',
                  brief: 'Ask.',
                  criteria: ['It is asked'],
                  checks: ['@document poll.md --charts 1'],
                },
              ],
            })
          : latest.includes('Checkpoint')
            ? finish('People would pay.')
            : undefined,
    });
    const { result, tasks } = await run.settled();
    for (const text of [result!.text, tasks.get('a')!.result!.summary])
      expect(text).toMatch(/would pay\.\n\n> This work drew on a simulated population/);

    const personas = run.requests('consultant');
    expect([personas.length, personas.flatMap(({ tools }) => tools)]).toEqual([13, []]);
    expect(personas.map(allText).join()).not.toContain('Reach the goal');
    expect(personas.filter(({ firstMessage }) => firstMessage.includes('You said'))).toEqual([personas[12]]);
    expect(run.requests('worker')[1]!.latest).toMatch(
      /no evidence of what real people.*Yes: 9 of 9 \(100%; Retired 0, Students 9\).*can be counted: 3.*"title":"Simulated: Would you pay\?"/s,
    );
    for (const verifier of run.requests('verifier')) {
      expect(verifier.firstMessage).toMatch(
        /2\. Wherever it uses what the simulated population said.*Yes: 9 of 9/s,
      );
      expect(verifier.tools).not.toContain('survey_population');
    }

    const mission =
      await scene.read(`mission(id: "${run.id}") { usage { modelCalls } population { segments { count } }
      simulatedPolls(first: 5) { nodes { kind label answered questions { unanswered counts { count } answers { text } } } } }`);
    expect([mission.usage.modelCalls, mission.population.segments]).toEqual([
      run.requests().length,
      [{ count: 30 }, { count: 10 }],
    ]);
    expect(mission.simulatedPolls.nodes).toMatchObject([
      { kind: 'interview', answered: 1 },
      {
        kind: 'survey',
        label: expect.stringMatching(/^Simulated/),
        answered: 12,
        questions: [{ unanswered: 3, counts: [{ count: 9 }, { count: 0 }] }, { unanswered: 0 }],
      },
    ]);
  });

  test('a survey of eleven questions is refused, and one of ten is asked', async () => {
    const survey = (length) =>
      use('survey_population', { questions: Array.from({ length }, () => ({ text: 'Why?' })), sample: 1 });
    const run = await start({ consultant: answer, leader: inTurn(survey(11), survey(10), finish('Asked.')) });
    await run.settled();
    expect(resultsOf(run.requests('leader').at(-1), 'survey_population')).toEqual([
      expect.stringMatching(/10 items[^]*questions|questions[^]*10 items/),
      'Asked.',
    ]);
  });

  test('a survey waits at the budget, survives a crash, and asks nobody twice', async () => {
    const run = await start(
      {
        consultant: (request) => ({ ...answer(request), usage: { inputTokens: 500, outputTokens: 1500 } }),
        leader: inTurn(
          use('survey_population', { questions: QUESTIONS, segment: 'nobody' }),
          use('survey_population', { questions: QUESTIONS, sample: 40 }),
          finish('Asked.'),
        ),
      },
      { budgetTokens: 70_000 },
    );
    const waiting = await run.settled();
    expect([
      waiting.waitingFor,
      waiting.spent.tokens <= 70_000,
      run.requests('consultant').length > 5,
    ]).toEqual(['budget', true, true]);
    const killed = await scene.rig.pids('worker');
    for (const pid of killed) process.kill(pid, 'SIGKILL');
    await run.send({ type: 'changeSettings', settings: { budgetTokens: 1_000_000 } });
    await eventually('it has ended', async () => (await run.state()).ended);
    expect(resultsOf(run.requests('leader').at(-1), 'survey_population')[0]).toMatch(
      /There are: (Students, Retired|Retired, Students)/,
    );
    expect([run.requests('consultant').length, (await run.state()).result!.text]).toEqual([
      40,
      expect.stringContaining('simulated population'),
    ]);
  });
}
