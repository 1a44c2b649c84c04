import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { Client, Connection } from '@temporalio/client';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { scheduleRef, type ScheduleCommand } from '#domain';
import { eventually, startRig, type Rig } from './rig/rig.js';
import { finish, gate, plan, task, use, planning } from './rig/scripts.js';

let rig: Rig;
let temporal: Client;
beforeAll(async () => {
  rig = await startRig({ provider: 'compatible' });
  temporal = new Client({
    connection: await Connection.connect({ address: rig.stack.env.TEMPORAL_ADDRESS }),
  });
});
afterAll(async () => {
  await temporal.connection.close();
  await rig.stop();
});
afterEach(() => expect(rig.model.rejections).toEqual([]));

const phaseOf = async (id: string) =>
  (await temporal.workflow.getHandle(id).query<{ phase: string }>('phase')).phase;

/** With MUSTERLOG_SAVE_HISTORIES set to a folder, keeps a history for the replay test. */
async function keep(name: string, workflowId: string, runId?: string) {
  const folder = process.env.MUSTERLOG_SAVE_HISTORIES;
  if (!folder) return;
  const history = JSON.parse(
    historyToJSON(await temporal.workflow.getHandle(workflowId, runId).fetchHistory()),
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    `${folder}/${name}.json`,
    JSON.stringify(history, (key, value) =>
      key === 'identity' || value?.kind === 'TASK_QUEUE_KIND_STICKY' ? undefined : value,
    ),
  );
}

describe('sleep', () => {
  it('holds no runner and makes no call, and ends after a duration, at a date, or on an event', async () => {
    const naps = [{ seconds: 1 }, { until: new Date(Date.now() + 5000).toISOString() }, {}];
    const run = await rig.start({
      leader: ({ step }) => (step < 3 ? use('sleep', { ...naps[step], reason: `Nap ${step}.` }) : finish()),
    });
    await run.until(({ sleep }) => sleep?.until === null);
    await eventually('the sleeping workflow', async () => (await phaseOf(run.id)) === 'sleeping');
    expect([
      (await run.live()).map(({ activity }) => activity),
      (await run.state()).loans.size,
      run.requests().length,
    ]).toEqual([['idle'], 0, 3]);
    await run.send({ type: 'signal', name: 'deploy', data: 'v2 is out' });
    expect((await run.settled()).status).toBe('answered');
    expect(run.requests()[3]!.latest).toContain('v2 is out');
    await temporal.workflow.getHandle(run.id).result();
    await keep('mission-sleeps', run.id);
  });
});

describe('a workflow', () => {
  it('hears of a mission at its start and its end, and of none of the commits between', async () => {
    const run = await rig.start({ leader: planning(...Array.from('abcdefgh', (id) => task(id))) });
    expect((await run.settled()).status).toBe('delivered');
    await eventually('its end', () =>
      temporal.workflow
        .getHandle(run.id)
        .result()
        .then(() => true),
    );
    const { events } = await temporal.workflow.getHandle(run.id).fetchHistory();
    const signals = events!.filter((event) => event.workflowExecutionSignaledEventAttributes);
    // One may be sent again, after an acknowledgement that was slow.
    expect(signals.length).toBeLessThan(5);
    expect((await run.state()).version).toBeGreaterThan(20);
  });
});

describe('a mission that runs until it is stopped', () => {
  it('goes through 30 cycles on one approval, with fresh caps, and reports only what changed', async () => {
    let cycle = 1;
    const run = await rig.start(
      {
        async leader({ latest }) {
          if (latest.includes('is verified and published'))
            return use('sleep', {
              ...((cycle += 1) > 30 ? {} : { seconds: 0.3 }),
              reason: 'Until the next look.',
            });
          if (!latest.includes('Checkpoint:')) return plan(task('look'), task('compare'));
          // A thread whose last report is still on its way is forgotten a cycle later, and this one has no next.
          if (cycle === 30)
            await run.until(({ seats }) =>
              seats.values().every(({ role, status }) => role === 'leader' || status === 'closed'),
            );
          return use('finish_mission', { deliverable: `Look ${cycle}.`, unchanged: cycle % 10 !== 1 });
        },
      },
      { untilStopped: true, approvePlans: false, renewBudgetDaily: true, limits: { maxRounds: 1 } },
    );
    await run.until(({ requests }) => requests.size === 1);
    const firstRun = (await eventually('the workflow', () => temporal.workflow.getHandle(run.id).describe()))
      .runId;
    await run.send({ type: 'approve' });
    for (const reached of [10, 20]) await run.until((now) => now.cycle > reached);
    const mission = await run.until(({ sleep }) => sleep?.until === null);
    expect([mission.cycle, mission.result!.text, mission.result!.verification]).toEqual([
      31,
      'Look 30.',
      'verified',
    ]);
    expect(mission.seats.size + mission.tasks.size + mission.reviews.size).toBeLessThan(5);
    expect((await run.events('reportIssued')).map(({ kind }) => kind)).toEqual([
      'started',
      'decision',
      'completed',
      'completed',
      'completed',
    ]);

    await eventually('a fresh history', async () => {
      await temporal.workflow.getHandle(run.id).signal('touched');
      return (await temporal.workflow.getHandle(run.id).describe()).runId !== firstRun;
    });
    await keep('mission-continues-as-new', run.id, firstRun);
    await eventually('the same phase in the new run', async () => (await phaseOf(run.id)) === 'sleeping');
    await run.send({ type: 'stop' });
    expect(await run.settled()).toMatchObject({ status: 'stopped', result: { text: 'Look 30.' } });
  });
});

describe('a schedule', () => {
  const change = async (id: string, command: ScheduleCommand) =>
    expect(
      await rig
        .link()
        .aggregates.schedules.execute(scheduleRef(id), command, { actor: { kind: 'person', id: 'tester' } }),
    ).toMatchObject({ ok: true });
  const describeSchedule = (id: string) => temporal.schedule.getHandle(id).describe();

  it('starts missions, skips a start while the last is open, and can be paused and deleted', async () => {
    const held = gate();
    const { goal, requests } = rig.script({ leader: () => held.pass().then(() => finish()) });
    await change('s-often', { type: 'create', timing: { everySeconds: 1 }, mission: { goal } });
    await eventually(
      'skipped starts',
      async () => (await describeSchedule('s-often')).info.numActionsSkippedOverlap >= 2,
    );
    expect(requests).toHaveLength(1);
    held.open();
    await eventually('a second mission', () => requests.length > 1);
    await change('s-often', { type: 'setPaused', paused: true });
    await eventually('the pause', async () => (await describeSchedule('s-often')).state.paused);
    await keep(
      'scheduled-start',
      (await describeSchedule('s-often')).info.recentActions[0]!.action.workflow.workflowId,
    );
    await change('s-often', { type: 'delete' });
    await eventually('its removal', () =>
      describeSchedule('s-often').then(
        () => false,
        () => true,
      ),
    );
  });

  it('reads a cron expression in its time zone, and keeps its catch-up rule', async () => {
    await change('s-daily', {
      type: 'create',
      timing: { cron: '30 9 * * *', timeZone: 'Asia/Kolkata', catchUpSeconds: 600, overlap: 'queue' },
      mission: { goal: 'Report.' },
    });
    const { info, policies } = await eventually('the schedule', () => describeSchedule('s-daily'));
    expect([info.nextActionTimes[0]!.toISOString().slice(11, 16), policies]).toMatchObject([
      '04:00',
      { catchupWindow: 600_000, overlap: 'BUFFER_ONE' },
    ]);
  });
});
