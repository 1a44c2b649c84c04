import { expect, test } from '@jest/globals';
import { allText, finish, gate, planning, task, use, verdict } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { eventually } from './terminal.js';

const TEAM = `
name: two-heads
members:
  - { id: ada, role: leader }
  - { id: bo, role: leader }
  - { id: cy, role: worker }
  - { id: di, role: verifier }
`;

export function steeringCases(stage: Stage) {
  const { json } = stage;
  const heard = (text: string) =>
    eventually(
      () => stage.model.requests.some((request) => allText(request).includes(text)),
      () => `a model to hear "${text}"`,
    );
  const logged = async (id: string, type: string) =>
    (await Array.fromAsync(stage.client.missions.events(id, { types: [type] }))).map(({ data }) => data);

  test('say, agents, spawn, abort, kill, pause, lead, resume and stop reach a running mission', async () => {
    const working = gate();
    const helping = gate();
    const goal = stage.goal({
      leader: (request) =>
        request.latest.includes('How far?')
          ? { text: 'Half way.' }
          : request.firstMessage.includes('Do a')
            ? { text: 'Waiting.' }
            : planning(task('a'))(request),
      worker: working.pass,
      helper: helping.pass,
    });
    const { id } = await json(['run', goal, '--team', stage.file('team.yaml', TEAM), '--detach']);
    await working.reached;

    await json(['say', id, 'How far?']);
    await json(['say', id, 'Use tabs', '--task', 'a', '--interrupt']);
    await heard('Use tabs'); // The Worker's first call never returns, so only an interruption gets it here.
    await json(['spawn', id, 'Count the files']);
    await helping.reached;
    const agents = await json(['agents', id]);
    expect(agents).toContainEqual(expect.objectContaining({ agent: 'cy', task: 'a', activity: 'thinking' }));
    const helper = agents.find(({ role }) => role === 'helper').id;
    await json(['kill', id, helper, '--reason', 'Not needed']);
    expect(await logged(id, 'threadKilled')).toEqual([
      { thread: helper, reason: expect.stringContaining('Not needed') },
    ]);

    await json(['abort', id, 'a']);
    expect((await json(['wait', id], 3)).reason).toContain('aborted');
    expect(await json(['conversation', id])).toContainEqual(
      expect.objectContaining({ kind: 'reply', text: 'Half way.' }),
    );

    expect((await json(['lead', id, 'bo'], 2)).error).toMatchObject({ code: 'refused' });
    await json(['pause', id]);
    expect((await json(['say', id, '/status'])).reply).toContain('paused');
    await json(['lead', id, 'bo']);
    expect(await stage.client.missions.get(id)).toMatchObject({ status: 'paused', team: { lead: 'bo' } });
    await json(['resume', id]);
    expect(await logged(id, 'missionResumed')).toHaveLength(1);
    await json(['stop', id, '--reason', 'Enough']);
    expect(await json(['wait', id], 1)).toMatchObject({
      status: 'stopped',
      reason: expect.stringContaining('Enough'),
    });
  });

  test('a mission waits for budget and an answer, sleeps, and wakes on a signal, with its settings changed', async () => {
    const goal = stage.goal({
      leader: ({ step }) =>
        step === 0
          ? use('ask_user', { question: 'Which shop?' })
          : use('sleep', { reason: 'Nothing to do yet' }),
    });
    const options =
      '--until-stopped --renew-daily --run-for 30d --report-every 1h --limit maxRounds=3 --budget-tokens 10';
    const first = await stage.stack.cli([
      'run',
      goal,
      ...options.split(' '),
      '--quality-signal',
      'Short',
      '--criterion',
      'Old',
    ]);
    const id = /m-\w+/.exec(first.stdout)![0];
    expect(first).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining(`musterlog set ${id} --budget-usd`),
    });
    const before = await json(['status', id, '--full']);
    expect(before).toMatchObject({
      untilStopped: true,
      reportEverySeconds: 3600,
      qualitySignals: ['Short'],
      budget: { tokens: 10, renewsDaily: true },
    });
    expect((Date.parse(before.deadline) - Date.parse(before.startedAt)) / 86_400_000).toBeCloseTo(30, 2);

    const changes =
      '--budget-tokens 900000 --budget-usd 7.5 --criterion New --clear-quality-signals --report-every 2h';
    await json([
      'set',
      id,
      ...changes.split(' '),
      '--limit',
      'roundTimeoutSeconds=5m',
      '--ends-at',
      '2099-01-31T18:00+01:00',
    ]);
    expect(await logged(id, 'settingsChanged')).toEqual([
      {
        changes: {
          budget: { microUsd: 7_500_000, tokens: 900_000 },
          criteria: ['New'],
          qualitySignals: [],
          limits: { roundTimeoutSeconds: 300 },
          reportEverySeconds: 7200,
          deadline: Date.parse('2099-01-31T17:00Z'),
        },
      },
    ]);
    expect((await json(['wait', id], 3)).reason).toBe('Which shop?');
    await json(['answer', id, 'The corner shop']);
    await heard('The corner shop');
    await stage.until(id, ({ status }) => status === 'sleeping');
    await json(['signal', id, 'restocked', '--data', 'twelve crates']);
    await heard('twelve crates');
    await stage.client.missions.stop(id);
  });

  test('an override passes a deliverable, and the result says so', async () => {
    const judging = gate();
    const goal = stage.goal({
      leader: () => finish('My word.'),
      verifier: async (request) => (await judging.pass()) ?? verdict(request, 'fail'),
    });
    const { id } = await stage.client.missions.start({ goal, criteria: ['It is true'] });
    await judging.reached;
    await json(['override', id, 'pass', '--note', 'I checked it']);
    expect(await stage.stack.cli(['wait', id])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('passed by a person'),
    });
  });
}
