import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { call } from '#scripted-model';
import { eventually, startRig, team, type Rig } from './rig/rig.js';
import { allText, calls, finish, gate, plan, planning, task, taskOf, use } from './rig/scripts.js';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig({ env: { MUSTERLOG_PROVIDER_CONCURRENCY: '4' }, everyProvider: true });
});
afterAll(() => rig.stop());
afterEach(() => expect(rig.model.rejections).toEqual([]));

const tasks = (count: number) => Array.from({ length: count }, (_, index) => task(`t${index}`));
const write = (name: string) => call('write_file', { path: name, content: name });

describe('long contexts', () => {
  const models = ['anthropic/claude-sonnet-5-5', 'openai/gpt-6-sol', 'compatible/scripted'];

  it.each(models)(
    'Broken transcript: %s accepts every request, wherever the compaction falls',
    async (model) => {
      // The Worker's requests, in order: a parallel batch, plain text, a call that is aborted midway, another batch.
      const moves = [
        calls(write('a'), write('b'), call('list_files')),
        { text: 'Thinking aloud.' },
        calls(call('run_command', { command: 'sleep 60' }), write('never')),
        calls(write('c'), write('d')),
      ];
      const positions = [[1], [2], [3], [4], [1, 2], [1, 2, 3, 4]];
      await Promise.all(
        positions.map(async (overflowAt) => {
          const due = new Set(overflowAt);
          let move = 0;
          const run = await rig.start(
            { worker: () => (due.delete(move) ? { fault: 'overflow' } : moves[move++]) },
            { team: team({}, { worker: { model } }) },
          );
          await eventually('the command', async () => (await run.events('toolStarted')).length > 0);
          await run.send({ type: 'prompt', to: 'a', text: 'Skip that.', interrupt: true });
          expect((await run.settled()).status).toBe('delivered');
          expect(await run.events('compacted')).toHaveLength(overflowAt.length);
          expect(Object.keys(await run.files())).toEqual(['a', 'b', 'c', 'd']);
          expect(run.requests('worker').at(-1)!.firstMessage).toMatch(/Brief of a\.[^]*A summary\./);
          expect(run.requests('worker').filter(({ latest }) => latest.includes('Skip that.')).length).toBe(
            overflowAt.includes(3) ? 2 : 1,
          );
        }),
      );
    },
  );

  it('Team forgotten: after an empty summary the Leader has roster, plan and criteria, and nothing starts twice', async () => {
    const held = gate();
    const run = await rig.start(
      {
        leader({ step, latest, firstMessage }) {
          if (latest.includes('Checkpoint:')) return finish();
          return latest.includes('Status?') && !firstMessage.includes('Your work so far')
            ? { fault: 'overflow' }
            : step === 0
              ? plan(...tasks(3))
              : undefined;
        },
        summary: () => ({ text: '' }),
        worker: () => held.pass(),
      },
      { criteria: ['It rhymes'] },
    );
    await eventually('three Workers', () => run.requests('worker').length === 3);
    await run.send({ type: 'prompt', to: 'leader', text: 'Status?' });
    const { firstMessage } = await eventually('the compacted request', () => run.requests('leader')[2]);
    for (const part of [
      'verifier: default verifier',
      't0 is producing',
      't2 is producing',
      'It rhymes',
      'The goal is met',
      'Status?',
    ])
      expect(firstMessage).toContain(part);
    // This Leader has indeed forgotten, and sends its plan again.
    expect((await eventually('its next request', () => run.requests('leader')[3])).latest).toContain(
      'This plan changes nothing',
    );
    held.open();
    expect((await run.settled()).status).toBe('delivered');
    expect(await run.events('attemptStarted')).toHaveLength(3);
  });

  it.each([
    ['fast', 1],
    ['balanced', 0],
  ])("compacts by the team's setting, %s, with no overflow", async (context, compactions) => {
    let step = 0;
    const run = await rig.start(
      {
        worker: () => (step++ === 0 ? { ...use('list_files'), usage: { inputTokens: 310_000 } } : undefined),
      },
      { team: team({ context }), budgetUsd: 50 },
    );
    expect((await run.settled()).status).toBe('delivered');
    expect(await run.events('compacted')).toHaveLength(compactions);
    expect((await run.events('callAnswered')).filter(({ overrun }) => overrun)).toHaveLength(1);
  });

  it('Quadratic storage: ten times the steps store about ten times the bytes', async () => {
    const bytesFor = async (steps: number) => {
      const run = await rig.start(
        {
          worker: ({ step }) =>
            step < steps ? use('read_file', { path: 'notes.txt', limit: 100 + step }) : undefined,
        },
        { files: { 'notes.txt': 'word '.repeat(400) }, budgetUsd: 500, budgetTokens: 1e9 },
      );
      expect((await run.settled()).status).toBe('delivered');
      const commits = (await run.commits()).filter(({ commit }) => commit.aggregate.id === 'thread-2');
      return commits.reduce((total, { bytes }) => total + bytes, 0);
    };
    const ratio = (await bytesFor(200)) / (await bytesFor(20));
    expect(ratio).toBeGreaterThan(7);
    expect(ratio).toBeLessThan(11);
  });
});

describe('limits', () => {
  it('waits at the token cap, and goes on when it is raised', async () => {
    const run = await rig.start({}, { budgetTokens: 1000 });
    expect(await run.settled()).toMatchObject({ status: 'waiting', waitingFor: 'budget' });
    expect(run.requests()).toEqual([]);
    await run.send({ type: 'changeSettings', settings: { budgetTokens: 200_000 } });
    expect((await run.settled()).status).toBe('delivered');
  });

  it("keeps to the team's members at once, and to the provider's cap", async () => {
    const mostAtOnce = async (limits: object) => {
      let [now, most] = [0, 0];
      const run = await rig.start(
        {
          leader: planning(...tasks(7)),
          async worker() {
            most = Math.max(most, (now += 1));
            await new Promise((resolve) => setTimeout(resolve, 600));
            now -= 1;
            return undefined;
          },
        },
        { limits },
      );
      expect((await run.settled()).status).toBe('delivered');
      return most;
    };
    expect([await mostAtOnce({ membersAtOnce: 2 }), await mostAtOnce({})]).toEqual([2, 4]);
  });

  it('slows the whole pool after a 429, and fails no task', async () => {
    let refusedAt = 0;
    const started: number[] = [];
    const run = await rig.start({
      leader: planning(...tasks(6)),
      worker() {
        started.push(Date.now());
        if (refusedAt > 0) return { ...use('submit_work', { summary: 'Done.' }), delayMs: 500 };
        refusedAt = Date.now();
        return { fault: 'rateLimit', retryAfterSeconds: 2 };
      },
    });
    const mission = await run.settled();
    expect([mission.status, ...new Set(mission.tasks.values().map(({ attempts }) => attempts))]).toEqual([
      'delivered',
      1,
    ]);
    // Four were under way. The two that were not, and the refused one, sat out the Retry-After.
    expect(started.filter((time) => time >= refusedAt + 2000).length).toBeGreaterThanOrEqual(3);
  });

  it("waits for a provider's quota, and goes on when resumed", async () => {
    let broke = true;
    const run = await rig.start({ worker: () => (broke ? { fault: 'quota' } : undefined) });
    expect(await run.settled()).toMatchObject({ status: 'waiting', waitingFor: 'provider' });
    broke = false;
    await run.send({ type: 'resume' });
    expect((await run.settled()).tasks.get('a')).toMatchObject({ state: 'done', attempts: 1 });
  });

  it('catches a loop without a model, and takes it to the Leader and then to a person', async () => {
    const run = await rig.start({
      leader: ({ latest }) =>
        latest.includes('round in circles') ? plan(task('a', { brief: 'Try another way.' })) : undefined,
      worker: () => use('list_files'),
    });
    expect(await run.settled()).toMatchObject({
      status: 'waiting',
      reason: expect.stringContaining('looped again'),
    });
    expect(run.requests('worker')).toHaveLength(10);
    expect((await run.events('reportIssued')).map(({ kind }) => kind)).toEqual([
      'started',
      'blocked',
      'blocked',
      'decision',
    ]);
  });

  it('ends a step at its time limit: a command is killed, and a silent Verifier is replaced at no retry', async () => {
    let stalls = 1;
    const run = await rig.start(
      {
        worker: ({ step }) => (step === 0 ? use('run_command', { command: 'sleep 100' }) : undefined),
        verifier: () => (stalls-- > 0 ? { fault: 'stall' } : undefined),
      },
      { limits: { stepTimeoutSeconds: 2 } },
    );
    expect((await run.settled()).tasks.get('a')).toMatchObject({ state: 'done', attempts: 1 });
    expect(run.requests('worker')[1]!.latest).toContain('A step may take 2 seconds');
    expect(await run.events('verifierFailed')).toMatchObject([
      { reason: expect.stringContaining('within 2 seconds') },
    ]);
  });

  it('times a round out, reports at the chosen interval, and stops at the end of its run time', async () => {
    const run = await rig.start(
      {
        leader: ({ latest }) =>
          latest.includes('passed its limit') ? use('sleep', { seconds: 3600, reason: 'Later.' }) : undefined,
        worker: () => gate().pass(),
      },
      { limits: { roundTimeoutSeconds: 1 }, runSeconds: 6, reportEverySeconds: 2 },
    );
    const { ended, tasks: left } = await run.until((mission) => mission.ended);
    expect([ended, left.get('a')!.obstacle]).toMatchObject([
      { outcome: 'stopped', reason: expect.stringContaining('time is up') },
      { cause: 'timeout' },
    ]);
    expect((await run.events('reportIssued')).find(({ kind }) => kind === 'progress')!.text).toContain(
      'Tasks ',
    );
  });

  it('asks a person after rounds with no progress, and bounds the rounds', async () => {
    let round = 0;
    const run = await rig.start(
      {
        leader({ latest, step }) {
          if (latest.includes('rounds of planning are used'))
            return use('fail_mission', { reason: 'Out of rounds.' });
          if (step === 0 || /Checkpoint:|Try once more/.test(latest)) return plan(task(`t${(round += 1)}`));
          return latest.includes('its Worker says')
            ? use('decide_task', { task: `t${round}`, decision: 'drop', note: '' })
            : undefined;
        },
        worker: (request) => use('report_blocked', { reason: `${taskOf(request)} is impossible.` }),
      },
      { limits: { idleCheckpoints: 1, maxRounds: 3 } },
    );
    expect((await run.settled()).reason).toContain('2 rounds in a row');
    await run.send({ type: 'answer', text: 'Try once more' });
    expect(await run.settled()).toMatchObject({ status: 'failed', tally: { rounds: 3 } });
    expect(allText(run.requests('leader').at(-1)!)).toContain('t3 is impossible.');
  });
});
