import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { finish, plan, task, taskOf, use } from '../rig/scripts.js';
import type { Stage } from './stage.js';

export function runCases(stage: Stage) {
  const { json } = stage;

  test('a plan holds the run, is sent back, approved, delivered, and can be looked at', async () => {
    const goal = stage.goal({
      leader({ step, latest }) {
        if (step === 0) return plan(task('a'), task('x'));
        return latest.includes('Call it b') ? plan(task('a'), task('b', { dependsOn: ['a'] })) : undefined;
      },
      worker: (request) =>
        request.step === 0
          ? use('write_file', { path: `${taskOf(request)}.txt`, content: 'new' })
          : undefined,
    });
    const dir = path.dirname(stage.file('project/own.txt', 'mine'));
    const out = path.join(dir, '../the out');
    const start = ['run', goal, '--dir', dir, '--out', out, '--idempotency-key', 'once'];

    const before = { ...stage.model.bill };
    const held = await stage.stack.cli(start);
    const id = /m-\w+/.exec(held.stdout)![0];
    expect(held.exitCode).toBe(3);
    expect(held.stdout).toContain('Order: a + x');
    expect(held.stderr).toContain(`musterlog approve ${id} request-1`);
    expect(held.stderr).toContain(`musterlog wait ${id} --out '${out}'`);
    expect(existsSync(out)).toBe(false);

    await json(['reject', id, '--comment', 'Call it b']);
    expect(await json(start, 3)).toMatchObject({ id, status: 'waiting', deliverable: null });
    expect(await json(['approve', id, 'request-2'])).toEqual({ id, cursor: expect.any(String) });
    const [followed, done] = await Promise.all([
      stage.stack.cli(['events', id, '--follow', '--json']),
      json(['wait', id, '--out', out]),
    ]);
    expect(done).toEqual({
      id,
      status: 'delivered',
      reason: null,
      deliverable: 'All done.',
      tasks: ['a', 'b'].map((id) => ({ id, state: 'done', attempts: 1 })),
      usage: {
        modelCalls: stage.model.bill.calls - before.calls,
        inputTokens: stage.model.bill.inputTokens - before.inputTokens,
        outputTokens: stage.model.bill.outputTokens - before.outputTokens,
        usd: expect.any(Number),
      },
    });
    expect(readdirSync(out)).toEqual(['a.txt', 'b.txt', 'own.txt']);
    expect(readdirSync(dir)).toEqual(['own.txt']);

    const [status, events, cost, list] = await Promise.all([
      json(['status', id]),
      json(['events', id]),
      json(['cost', id, '--by', 'task']),
      json(['list', '--status', 'delivered']),
      json(['download', id, '--out', `${out}2`]),
    ]);
    expect(status).toEqual(done);
    const lines = followed.stdout.split('\n').map((line) => JSON.parse(line));
    expect(lines.map(({ type }) => type)).toContain('missionEnded');
    expect(lines).toEqual(events.slice(0, lines.length));
    expect(events[0]).toMatchObject({ type: 'missionStarted', actor: { kind: 'person', channel: 'cli' } });
    expect(cost.costs.map(({ key }) => key)).toEqual([null, 'a', 'b']);
    expect(cost.total.usd).toBe(done.usage.usd);
    expect(list).toMatchObject([{ id, goal }]);
    expect(readFileSync(`${out}2/b.txt`, 'utf8')).toBe('new');
  });

  test("a model's escape sequences reach neither the text nor the JSON, whose value is intact", async () => {
    const deliverable = 'one\x1b]0;title\x07 two\x9b2J three\rfour';
    const text = await stage.stack.cli(['run', stage.goal({ leader: () => finish(deliverable) })]);
    expect(text).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('a direct answer, not verified'),
    });
    const data = await stage.stack.cli(['status', /m-\w+/.exec(text.stdout)![0], '--json']);
    expect(text.stdout + data.stdout).not.toMatch(/(?!\n)\p{Cc}/u);
    expect(JSON.parse(data.stdout)).toMatchObject({ status: 'answered', deliverable });
  });

  test('what only the gateway can judge exits 2, with its reason', async () => {
    const team = stage.file('typo.yaml', 'name: t\nmembers:\n  - {id: a, role: boss}\n');
    const [unknownTeam, badTeam, ...unknownIds] = await Promise.all([
      json(['run', 'Go', '--team', 'nobody'], 2),
      json(['run', 'Go', '--team', team], 2),
      json(['wait', 'm-0'], 2),
      json(['pause', 'm-0'], 2),
    ]);
    expect(unknownTeam.error.message).toMatch(/no team named "nobody".*default/);
    expect(badTeam.error.message).toContain('members.0.role');
    for (const { error } of unknownIds)
      expect(error).toEqual({ code: 'notFound', message: expect.stringContaining('m-0') });
  });

  test('MUSTERLOG_URL reaches a gateway from another home, with its token only', async () => {
    const MUSTERLOG_HOME = path.join(stage.stack.home, 'other');
    const list = (MUSTERLOG_TOKEN: string) =>
      stage.stack.cli(['list', '--max', '1', '--json'], {
        env: { MUSTERLOG_HOME, MUSTERLOG_URL: `${stage.stack.url}/graphql`, MUSTERLOG_TOKEN },
      });
    const [right, wrong] = await Promise.all([list(stage.stack.token), list('wrong')]);
    expect(JSON.parse(right.stdout)).toEqual([expect.objectContaining({ id: expect.any(String) })]);
    expect([wrong.exitCode, JSON.parse(wrong.stdout).error.code]).toEqual([2, 'unauthenticated']);
    expect(existsSync(MUSTERLOG_HOME)).toBe(false);
  });

  test('a schedule is created, paused, resumed and deleted', async () => {
    const timing = [
      '--cron',
      '0 9 29 2 *',
      '--time-zone',
      'Europe/Berlin',
      '--overlap',
      'queue',
      '--catch-up',
      '2h',
    ];
    const { id, ...schedule } = await json(['schedule', 'create', 'Look', ...timing, '--budget-usd', '1']);
    expect(schedule).toMatchObject({
      timeZone: 'Europe/Berlin',
      overlap: 'queue',
      catchUpSeconds: 7200,
      input: { budgetUsd: 1 },
    });
    await json(['schedule', 'pause', id]);
    expect(await json(['schedule', 'list'])).toMatchObject([{ id, paused: true }]);
    await json(['schedule', 'resume', id]);
    expect(await stage.client.schedules.get(id)).toMatchObject({ paused: false });
    await json(['schedule', 'delete', id]);
    expect(await Array.fromAsync(stage.client.schedules.list())).toEqual([]);
  });
}
