import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { MongoClient } from 'mongodb';
import { call, evidenceIds, startScriptedModel, type Script } from '#scripted-model';
import { startStack } from '#testing';
import { apiAt, RECEIPT, until } from './api.js';
import { readModelsIn } from './front.js';

const PLAN = {
  criteria: ['Both files exist'],
  options: [{ title: 'One task', summary: 'Slower.' }],
  tasks: [
    {
      id: 'first',
      title: 'First',
      brief: 'WRITE a.txt',
      criteria: ['It says right'],
      checks: ['grep right a.txt'],
    },
    { id: 'second', title: 'Second', brief: 'WRITE b.txt', criteria: ['It exists'], dependsOn: ['first'] },
  ],
};

const script: Script = (request) => {
  const { role, step, firstMessage, latest } = request;
  if (role === 'verifier') {
    if (step === 0) return { calls: [call('read_file', { path: 'a.txt' })] };
    const findings = [{ criterion: 1, met: true, evidence: evidenceIds(request), note: 'Seen.' }];
    return { calls: [call('submit_verdict', { verdict: 'pass', findings })] };
  }
  if (role === 'worker') {
    const file = /WRITE (\S+)/.exec(firstMessage)[1];
    return {
      calls: [
        call('write_file', { path: file, content: step === 0 ? 'wrong' : 'right' }),
        call('submit_work', { summary: `Wrote ${file}.` }),
      ],
    };
  }
  if (firstMessage.includes('QUESTION') && step === 0 && !latest.includes('One more thing'))
    return { calls: [call('ask_user', { question: 'Which colour?', suggestions: ['red', 'blue'] })] };
  if (latest.includes('Call sleep'))
    return { calls: [call('sleep', { seconds: 1, reason: 'Not due yet.' })] };
  if (firstMessage.includes('WATCH') && !latest.includes('Checkpoint:'))
    return {
      calls: [
        call('submit_plan', { ...PLAN, tasks: [{ ...PLAN.tasks[1], brief: 'WRITE a.txt', dependsOn: [] }] }),
      ],
    };
  if (firstMessage.includes('IMPOSSIBLE') && step > 0)
    return { calls: [call('ask_user', { question: 'It was rejected. What now?' })] };
  if (firstMessage.includes('BUILD') && (step === 0 || latest.includes('Think again')))
    return { text: 'Here is my plan.', calls: [call('submit_plan', PLAN)] };
  const deliverable = latest.includes('blue, please') ? 'Blue it is.' : 'Done.';
  return { text: 'Finishing now.', calls: [call('finish_mission', { deliverable })] };
};

let model, stack, api, folder;
beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'musterlog-gateway-'));
  model = await startScriptedModel({ script });
  stack = await startStack({ env: model.env() });
  api = apiAt(stack.url, stack.token);
});
afterAll(async () => {
  await stack?.stop();
  await model?.close();
  await rm(folder, { recursive: true, force: true });
});

async function reach(id: string, status: string) {
  const states = api.watch(`subscription { missionChanged(mission: "${id}") { status reason } }`);
  await until(
    () =>
      states.failure ??
      ['waiting', 'delivered', 'answered', 'failed', 'stopped'].includes(states.items.at(-1)?.status),
  );
  states.stop();
  expect(states.failure ?? states.items.at(-1)).toMatchObject({ status });
}

const USAGE = 'usage { modelCalls inputTokens outputTokens cacheReadTokens cacheWriteTokens usd }';

describe('a whole stack, through the API', () => {
  it('takes a mission from an upload to its proof and its files', async () => {
    await writeFile(path.join(folder, 'given.txt'), 'given');
    const { stdout: body } = await execa('tar', ['-czf', '-', 'given.txt'], {
      cwd: folder,
      encoding: 'buffer',
      stripFinalNewline: false,
    });
    const upload = async () => (await api.http('/workspaces/build%2F1', { method: 'PUT', body })).json();
    const { snapshot } = await upload();
    expect((await api.start({ goal: 'BUILD', snapshot }, 'another key')).refusal.code).toBe('notFound');
    const { id } = await api.start({ goal: 'BUILD', snapshot }, 'build/1');

    await reach(id, 'waiting');
    const held = await api.mission(
      id,
      'waitingFor requests { id kind plan { tasks { id dependsOn } options { title } estimate { tokens usd } } }',
    );
    expect(held).toMatchObject({
      waitingFor: 'person',
      requests: [
        {
          kind: 'plan',
          plan: {
            tasks: [
              { id: 'first', dependsOn: [] },
              { id: 'second', dependsOn: ['first'] },
            ],
            options: [{ title: 'One task' }],
            estimate: { tokens: expect.any(Number), usd: expect.any(Number) },
          },
        },
      ],
    });
    await delay(1000); // Git's clock counts in seconds.
    expect(await upload()).toEqual({ snapshot });
    const live = await api.mission(id, 'liveThreads { id role }');
    expect(live.liveThreads).toEqual([{ id: 'thread-1', role: 'leader' }]);

    const deltas = api.watch(`subscription { missionDeltas(mission: "${id}") { thread kind text } }`);
    expect((await api.command('approve', id, 'request: null')).refusal).toBeNull();
    await reach(id, 'delivered');
    await until(() => deltas.items.map(({ text }) => text).join('') === 'Finishing now.');
    deltas.stop();

    const mission = await api.mission(
      id,
      `
      ${USAGE} unpricedModels endedAt requests { id } criteria { text met } result { text verification review }
      tasks { nodes { id state attempts history { reason } } }
      reviews { nodes { id task outcome summary checkResults { name passed } panel { verdict findings { met evidence { id thread } } } } }
      byPurpose: costs(by: purpose) { nodes { key ${USAGE} } }
      byTask: costs(by: task) { nodes { key ${USAGE} } }
      byAgent: costs(by: agent) { nodes { key ${USAGE} } }
      byModel: costs(by: model) { nodes { key ${USAGE} } }
      conversation { nodes { kind text from { kind } } }`,
    );
    expect(mission).toMatchObject({
      requests: [],
      unpricedModels: [],
      endedAt: expect.any(String),
      criteria: [{ text: 'Both files exist', met: true }],
      result: { text: 'Done.', verification: 'verified', review: mission.reviews.nodes.at(-1).id },
    });
    expect(mission.tasks.nodes).toEqual([
      { id: 'first', state: 'done', attempts: 2, history: [{ reason: 'first' }, { reason: 'rejected' }] },
      { id: 'second', state: 'done', attempts: 1, history: [{ reason: 'first' }] },
    ]);
    const [rejected, passed] = mission.reviews.nodes;
    expect(rejected).toMatchObject({
      outcome: 'rejected',
      summary: expect.stringContaining('grep right a.txt'),
    });
    expect(rejected.checkResults).toContainEqual({ name: 'grep right a.txt', passed: false });
    const [cited] = passed.panel[0].findings[0].evidence;
    const { evidence } = await api.mission(
      id,
      `evidence(thread: "${cited.thread}", id: "${cited.id}") { tool arguments output }`,
    );
    expect(evidence).toEqual({
      tool: 'read_file',
      arguments: '{"path":"a.txt"}',
      output: expect.stringContaining('right'),
    });

    const calls = (page) => Object.fromEntries(page.nodes.map(({ key, usage }) => [key, usage.modelCalls]));
    expect(calls(mission.byPurpose)).toEqual({
      planning: 1,
      producing: 2,
      retrying: 1,
      verifying: 6,
      merging: 1,
    });
    expect(calls(mission.byTask)).toEqual({ null: 4, first: 4, second: 3 });
    const asked = Object.values(Object.groupBy(model.requests, ({ role }) => role)).map(
      ({ length }) => length,
    );
    expect(Object.values(calls(mission.byAgent)).sort()).toEqual(asked.sort());
    expect(calls(mission.byModel)).toEqual({ [model.env().MUSTERLOG_MODEL]: model.bill.calls });
    const { calls: modelCalls, ...tokens } = model.bill;
    expect(mission.usage).toMatchObject({ modelCalls, ...tokens });
    expect(mission.usage.usd).toBeGreaterThan(0);
    for (const { nodes } of [mission.byPurpose, mission.byTask, mission.byAgent, mission.byModel]) {
      for (const [name, total] of Object.entries(mission.usage))
        expect(nodes.reduce((sum, { usage }) => sum + usage[name], 0)).toBeCloseTo(total, 9);
    }
    expect(mission.conversation.nodes.filter(({ kind }) => kind !== 'report')).toEqual([
      { kind: 'reply', text: 'Here is my plan.', from: { kind: 'agent' } },
      { kind: 'answer', text: 'Approved.', from: { kind: 'person' } },
      { kind: 'reply', text: 'Finishing now.', from: { kind: 'agent' } },
    ]);

    const input = new Uint8Array(await (await api.http(`/missions/${id}/workspace.tar`)).arrayBuffer());
    const { stdout: listed } = await execa('tar', ['-tf', '-'], { input });
    expect(listed.split('\n').sort()).toEqual(['a.txt', 'b.txt', 'given.txt']);
    await execa('tar', ['-xf', '-'], { input, cwd: folder });
    expect(await readFile(path.join(folder, 'a.txt'), 'utf8')).toBe('right');
  });

  it('asks, is answered, and keeps each result through a follow-up', async () => {
    const { id } = await api.start({ goal: 'QUESTION' });
    await reach(id, 'waiting');
    expect((await api.mission(id, 'requests { kind text suggestions }')).requests).toEqual([
      { kind: 'question', text: 'Which colour?', suggestions: ['red', 'blue'] },
    ]);
    await api.command('answer', id, 'text: "blue, please"');
    await reach(id, 'answered');
    await api.command('prompt', id, 'text: "One more thing."');
    await until(async () => (await api.mission(id, 'results { nodes { text } }')).results.nodes.length === 2);
    const { results } = await api.mission(id, 'results { nodes { text verification } }');
    expect(results.nodes[0]).toEqual({ text: 'Blue it is.', verification: 'unverified' });
  });

  it('sends a plan back with a comment, and stops on a rejection without one', async () => {
    const { id } = await api.start({ goal: 'BUILD' });
    await reach(id, 'waiting');
    const [first] = (await api.mission(id, 'requests { id }')).requests;
    await api.command('reject', id, 'comment: "Think again."');
    await reach(id, 'waiting');
    expect((await api.command('approve', id, `request: "${first.id}"`)).refusal.code).toBe('conflict');
    await api.command('reject', id);
    await reach(id, 'stopped');
  });

  it("says in the result that a person overrode the deliverable's rejection", async () => {
    const { id } = await api.start({ goal: 'IMPOSSIBLE', checks: ['false'] });
    await reach(id, 'waiting');
    expect((await api.command('override', id, 'verdict: pass note: "Good enough."')).refusal).toBeNull();
    await reach(id, 'delivered');
    expect(
      await api.mission(id, 'result { verification } reviews { nodes { override { by note } } }'),
    ).toEqual({
      result: { verification: 'overridden' },
      reviews: { nodes: [{ override: { by: 'admin', note: 'Good enough.' } }] },
    });
  });

  it("keeps each cycle's tasks and result while a mission runs until stopped", async () => {
    const { id } = await api.start({ goal: 'WATCH', untilStopped: true, approvePlans: true });
    await until(async () => (await api.mission(id, 'result { cycle }')).result?.cycle >= 2);
    await api.command('prompt', id, 'text: "/stop"');
    await until(async () => (await api.mission(id, 'status')).status === 'stopped');
    const tasks = (cycle) => `c${cycle}: tasks(cycle: ${cycle}) { nodes { cycle state } }`;
    expect(await api.mission(id, `${tasks(1)} ${tasks(2)} results(first: 2) { nodes { cycle } }`)).toEqual({
      c1: { nodes: [{ cycle: 1, state: 'done' }] },
      c2: { nodes: [{ cycle: 2, state: 'done' }] },
      results: { nodes: [{ cycle: 1 }, { cycle: 2 }] },
    });
  });

  it('rebuilds every read model of those missions as it was, once MongoDB is dropped', async () => {
    const mongo = new MongoClient(stack.env.MONGODB_URI);
    const caughtUp = async () => !(await api.post('{ missions { nodes { id } } }')).errors;
    await until(caughtUp);
    // A finished mission's threads may still be closing, so the comparison is made again if the log has grown.
    const [live, rebuilt] = await until(async () => {
      const before = await readModelsIn(mongo);
      await mongo.db().dropDatabase();
      await until(caughtUp);
      const after = await readModelsIn(mongo);
      return after.commits.length > before.commits.length ? undefined : [before, after];
    });
    await mongo.close();
    for (const name of ['missions', 'tasks', 'reviews', 'requests', 'results', 'threads', 'messages'])
      expect(live[name].length).toBeGreaterThan(1);
    expect(rebuilt).toEqual(live);
  });

  it('lists the missions that a schedule starts', async () => {
    const {
      createSchedule: { id },
    } = await api.ask(
      `mutation { createSchedule(idempotencyKey: "often", timing: { everySeconds: 1 }, input: { goal: "Say so" }) { ${RECEIPT} } }`,
    );
    const started = await until(
      async () =>
        (await api.ask(`{ schedule(id: "${id}") { missions { nodes { goal startedBy { kind id } } } } }`))
          .schedule.missions.nodes[0],
    );
    expect(started).toEqual({ goal: 'Say so', startedBy: { kind: 'schedule', id } });
    await api.ask(`mutation { deleteSchedule(idempotencyKey: "enough", schedule: "${id}") { id } }`);
  });

  it('reports the model and the five services', async () => {
    const { system } = await api.ask('{ system { defaultModel modelProblem services { name up } } }');
    expect(system).toEqual({
      defaultModel: model.env().MUSTERLOG_MODEL,
      modelProblem: null,
      services: ['gateway', 'leader', 'worker', 'verifier', 'memory'].map((name) => ({ name, up: true })),
    });
  });
});
