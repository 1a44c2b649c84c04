import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { createModels } from '#models';
import { call } from '#scripted-model';
import { eventually, startRig, team, type Rig, type Run } from './rig/rig.js';
import { calls, finish, gate, planning, submit, task, taskOf, use } from './rig/scripts.js';

const LEASE_SECONDS = 2;
const folder = mkdtempSync(path.join(tmpdir(), 'musterlog-effects-'));
let rig: Rig;

// With no sandbox a command can leave a mark outside its workspace, which is what must never be repeated.
// With one slot each, two Workers that run at once are in different processes.
beforeAll(async () => {
  const env = {
    MUSTERLOG_SANDBOX: 'off',
    MUSTERLOG_LEASE_SECONDS: String(LEASE_SECONDS),
    MUSTERLOG_SLOTS: '1',
  };
  rig = await startRig({ env, copies: { worker: 2, leader: 2 } });
});
afterAll(async () => {
  await rig.stop();
  rmSync(folder, { recursive: true });
});
afterEach(() => expect(rig.model.rejections).toEqual([]));

function counter(name: string) {
  const file = path.join(folder, name);
  writeFileSync(file, '');
  const marks = () => readFileSync(file, 'utf8').split('\n').slice(0, -1);
  return { command: `echo mark >> '${file}'`, count: () => marks().length };
}

async function signalAll(name: string, signal: NodeJS.Signals) {
  const pids = await rig.pids(name);
  for (const pid of pids) process.kill(pid, signal);
  return pids;
}

/** Every worker process has finished a turn of its own, so each is up and serving. */
async function workersReady() {
  const held = gate();
  const run = await rig.start({ leader: planning(task('a'), task('b')), worker: () => held.pass() });
  await eventually('two runners', () => run.requests('worker').length === 2);
  held.open();
  await run.settled();
}

const takeovers = async (run: Run) =>
  (await run.events('turnClaimed')).filter(({ takeover }) => takeover).map((event) => event.in);

describe('a runner that is slow, frozen or dead', () => {
  it('Long tool runs twice: a tool that lasts three leases runs once', async () => {
    const { command, count } = counter('long');
    const run = await rig.start({
      worker: ({ step }) =>
        step === 0 ? use('run_command', { command: `${command}; sleep ${3 * LEASE_SECONDS}` }) : undefined,
    });
    expect((await run.settled()).status).toBe('delivered');
    expect([count(), await takeovers(run)]).toEqual([1, []]);
  });

  it('Long tool runs twice: killed after its effect but before the record, it is not repeated', async () => {
    const { command, count } = counter('killed');
    const run = await rig.start({
      worker: ({ step }) =>
        [
          use('write_file', { path: 'kept.txt', content: 'x' }),
          use('run_command', { command: `${command}; sleep 5` }),
        ][step],
    });
    await eventually('the effect', count);
    await signalAll('worker', 'SIGKILL');
    expect((await run.settled()).status).toBe('delivered');
    expect(count()).toBe(1);
    // No reply was asked for twice, and the files came to the new process through the object store.
    expect(run.requests('worker').map(({ step }) => step)).toEqual([0, 1, 2]);
    expect(run.requests('worker')[2]!.latest).toContain('its outcome is unknown');
    expect(await run.files()).toEqual({ 'kept.txt': 'x' });
  });

  it('Idle or dead?: the three are told apart, and only the killed one is taken over', async () => {
    await workersReady();
    const [judging, working] = [gate(), gate()];
    const run = await rig.start({
      leader: planning(task('idle'), task('b'), task('c')),
      worker: (request) => (taskOf(request) === 'idle' ? undefined : working.pass()),
      verifier: () => judging.pass(),
    });
    await eventually('two slow Workers', () => run.requests('worker').length === 3);
    await judging.reached;
    process.kill((await rig.pids('worker'))[0]!, 'SIGKILL');
    const workers = await eventually('the loss', async () => {
      const live = (await run.live()).filter(({ role }) => role === 'worker');
      return live.some(({ activity }) => activity === 'lost') && live;
    });
    expect(workers.map(({ activity }) => activity).sort()).toEqual(['idle', 'lost', 'thinking']);
    await eventually('the takeover', () => run.requests('worker').length === 4);
    working.open();
    judging.open();
    expect((await run.settled()).status).toBe('delivered');
    expect(await takeovers(run)).toEqual([workers.find(({ activity }) => activity === 'lost')!.thread]);
  });

  it('Stale owner: thawed after its lease, a runner writes nothing and runs nothing', async () => {
    await workersReady();
    const { command, count } = counter('stale');
    const [first, second] = [gate(), gate()];
    let asked = 0;
    const run = await rig.start({
      worker: () =>
        (asked += 1) === 1 ? first.pass().then(() => use('run_command', { command })) : second.pass(),
    });
    await first.reached;
    // The one to freeze is the one that no longer answers for the thread.
    let frozen = 0;
    for (const pid of await rig.pids('worker')) {
      process.kill((frozen = pid), 'SIGSTOP');
      if (!(await rig.link().bus.signals.isAttended(run.id, 'thread-2'))) break;
      process.kill(pid, 'SIGCONT');
    }
    try {
      first.open();
      await second.reached;
    } finally {
      process.kill(frozen, 'SIGCONT');
    }
    // Its one slot is free again only once it has given up the old turn.
    const probe = await rig.start({});
    expect((await probe.settled()).status).toBe('delivered');
    second.open();
    expect((await run.settled()).status).toBe('delivered');
    const replies = (await run.events('callAnswered')).filter((event) => event.in === 'thread-2');
    expect([count(), replies.map(({ reply }) => reply['toolCalls'][0]['name'])]).toEqual([
      0,
      ['submit_work'],
    ]);
    expect(await run.events('callFailed')).toMatchObject([{ failure: { kind: 'lost' } }]);
  });

  it('hands its turn over at the next step on SIGTERM, with no call lost', async () => {
    const held = gate();
    const run = await rig.start({
      worker: ({ step }) =>
        step === 0 ? held.pass().then(() => ({ ...use('list_files'), delayMs: 500 })) : undefined,
    });
    await held.reached;
    await signalAll('worker', 'SIGTERM');
    held.open();
    expect((await run.settled()).status).toBe('delivered');
    expect([
      (await run.events('turnReleased')).length,
      await run.events('callFailed'),
      await takeovers(run),
    ]).toEqual([1, [], []]);
    expect(run.requests('worker')).toHaveLength(2);
  });
});

describe('kill -9 in the middle of a mission', () => {
  it.each(['leader', 'verifier', 'gateway', 'memory', 'nats', 'mongodb', 'temporal'])(
    'of %s loses nothing',
    async (name) => {
      const { command, count } = counter(name);
      const victim = name === 'leader' || name === 'verifier' ? name : 'worker';
      let killed = false;
      const strike = async (role: string, step: number) => {
        if (role === victim && step === 1 && !killed) killed = (await signalAll(name, 'SIGKILL')).length > 0;
        return undefined;
      };
      const run = await rig.start({
        leader: async ({ step, latest }) =>
          (await strike('leader', step)) ??
          (latest.includes('Checkpoint:')
            ? use('sleep', { seconds: 1, reason: 'A pause.' })
            : step > 0
              ? finish()
              : undefined),
        worker: async ({ step }) =>
          (await strike('worker', step)) ??
          [
            use('run_command', { command }),
            calls(
              call('write_file', { path: 'a.txt', content: 'x' }),
              call('submit_work', { summary: 'Done.' }),
            ),
          ][step],
        verifier: ({ step }) => strike('verifier', step),
      });
      expect((await run.until((mission) => mission.ended)).ended!.outcome).toBe('delivered');
      expect([killed, count(), await run.files()]).toEqual([true, 1, { 'a.txt': 'x' }]);
      const answered = await run.events('callAnswered');
      expect(run.requests().length).toBe(answered.length + (await run.events('callFailed')).length);
      expect(answered).toHaveLength(9);
      const shown = await eventually('the read models', async () => {
        const status = JSON.parse((await rig.stack.cli(['status', run.id, '--json'])).stdout);
        return status.status === 'delivered' && status;
      });
      expect(shown).toMatchObject({
        tasks: [{ id: 'a', state: 'done', attempts: 1 }],
        usage: { modelCalls: 9 },
      });
    },
  );
});

describe('a restart of the whole stack', () => {
  it('Hidden approval, Missed wake, and a stop: each comes through as it was', async () => {
    const { command, count } = counter('approved');
    const delegate = (brief: string, { step, latest }: { step: number; latest: string }) =>
      step === 0
        ? use('spawn', { agent: 'expert', brief })
        : latest.includes('has finished')
          ? submit()
          : { text: 'Waiting.' };
    const asking = await rig.start(
      {
        worker: (request) => delegate('Child.', request),
        helper: (request) =>
          request.firstMessage.includes('Child.')
            ? delegate('Grandchild.', request)
            : request.step === 0
              ? use('run_command', { command })
              : undefined,
      },
      { team: team({}, { worker: { permissions: [{ effect: 'ask', tool: 'run_command' }] } }) },
    );
    await asking.until(({ requests, loans }) => requests.size === 1 && loans.size === 0);

    const held = gate();
    const stopped = await rig.start({ worker: () => held.pass() });
    await held.reached;
    await stopped.send({ type: 'stop' });
    await stopped.settled();

    const sleeper = await rig.start({
      leader: ({ step }) => (step === 0 ? use('sleep', { seconds: 8, reason: 'A nap.' }) : finish()),
    });
    const due = (await sleeper.settled()).sleep!.until!;
    await rig.restart(() => eventually('the due time', () => Date.now() > due + 2000));

    await sleeper.until((mission) => mission.ended);
    expect(await sleeper.events('missionWoke')).toMatchObject([{ lateMs: expect.any(Number) }]);
    expect(sleeper.requests().map(({ latest }) => /seconds late/.test(latest))).toEqual([false, true]);

    const shown = await rig.stack.cli(['wait', asking.id, '--json']);
    expect([shown.exitCode, JSON.parse(shown.stdout).reason, count()]).toEqual([
      3,
      expect.stringContaining('echo mark'),
      0,
    ]);
    const answers = await Promise.all([
      rig.stack.cli(['approve', asking.id, 'request-1']),
      asking.attempt({ type: 'approve', request: 'request-1' }),
    ]);
    expect([answers[0].exitCode === 0, answers[1].ok].sort()).toEqual([false, true]);
    expect([(await asking.settled()).status, count()]).toEqual(['delivered', 1]);

    expect([(await stopped.settled()).status, stopped.requests().length]).toEqual(['stopped', 2]);
  });

  it("Budget checked late: eight Workers, money for a few calls, a crash midway, and the provider's bill stays under the cap", async () => {
    const rates = createModels({}).profile('anthropic/claude-sonnet-5-5').worstRates!;
    const before = { ...rig.model.bill };
    const billed = () =>
      (rig.model.bill.inputTokens - before.inputTokens) * rates.input +
      (rig.model.bill.outputTokens - before.outputTokens) * rates.output;
    const budgetUsd = (5.5 * 16_000 * rates.output) / 1e6 + 0.3;
    let asked = 0;
    const run = await rig.start(
      {
        leader: planning(...Array.from({ length: 8 }, (_, index) => task(`t${index}`))),
        async worker({ step, maxOutputTokens }) {
          if ((asked += 1) === 3) await signalAll('worker', 'SIGKILL');
          return { ...use('list_files', { glob: `${step}*` }), usage: { outputTokens: maxOutputTokens } };
        },
      },
      { budgetUsd },
    );
    const mission = await run.settled();
    expect(mission).toMatchObject({ status: 'waiting', waitingFor: 'budget' });
    expect(asked).toBeGreaterThanOrEqual(5);
    expect((await takeovers(run)).length).toBeGreaterThan(0);
    expect(Math.max(billed(), mission.spent.microUsd)).toBeLessThanOrEqual(budgetUsd * 1e6);
  });
});
