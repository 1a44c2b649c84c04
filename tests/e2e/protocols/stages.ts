import { expect, test } from '@jest/globals';
import { finish, plan, submit, task, taskOf, use } from '../rig/scripts.js';
import { agentOf, inTurn, resultsOf, type Scene } from '../teams/scene.js';
import { nothingNew, REASONS, under, wavesOf, write } from './moves.js';

const HAND_IN = submit('Why: x\nWhat could break: y\nHow to check: z');

/** A Leader that names the protocol first, and plans these tasks once the engine asks for them. */
const leading =
  (name: string, ...tasks: object[]) =>
  ({ step, latest }) => {
    if (step === 0) return under(name);
    if (latest.includes('waits for your tasks')) return finish('Too early.');
    return latest.includes('has too few results') ? plan(...tasks) : undefined;
  };

export function stages(scene: Scene) {
  const protocolOf = async (id: string) =>
    (await scene.read(`mission(id: "${id}") { protocol { name why verification stop stages { id state } } }`))
      .protocol;
  const stagesOf = async (id: string) =>
    (await protocolOf(id)).stages.map(({ id, state }) => `${id} ${state}`);

  test("Plan: the Leader's reasons are recorded, and its tasks run by their dependencies alone", async () => {
    const tasks = [task('a'), task('b'), task('c', { dependsOn: ['a', 'b'] })];
    const run = await scene.rig.start({
      leader: inTurn(under('plan', tasks)),
      worker: (request) => inTurn(write(`${taskOf(request)}.txt`))(request),
    });
    expect((await run.settled()).status).toBe('delivered');
    expect(run.requests('leader')[0]!.firstMessage).toMatch(
      /## Protocols\n\n- plan: .*- debate: .*- batch: /s,
    );
    expect([await wavesOf(run), Object.keys(await run.files())]).toEqual([
      ['a b', 'c'],
      ['a.txt', 'b.txt', 'c.txt'],
    ]);
    expect(await protocolOf(run.id)).toEqual({ name: 'plan', ...REASONS, stages: [] });
  });

  test('Build: the work is tested, then reviewed by a member who made none of it, and what is found is repaired', async () => {
    const scripts = {
      test: inTurn(write('a.test.txt')),
      review: inTurn(write('a.txt', 'Changed by the reviewer.'), submit('a.txt lacks its greeting.')),
      repair: inTurn(use('edit_file', { path: 'a.txt', old: 'a', new: 'hello a' })),
    };
    const run = await scene.rig.start({
      leader: inTurn(under('build', [task('a'), task('b')])),
      worker: (request) =>
        (scripts[taskOf(request)!] ?? inTurn(write(`${taskOf(request)}.txt`, taskOf(request))))(request),
    });
    expect((await run.settled()).status).toBe('delivered');
    expect(await wavesOf(run)).toEqual(['a b', 'test', 'review', 'repair']);
    expect(await run.files()).toEqual({ 'a.test.txt': '', 'a.txt': 'hello a', 'b.txt': 'b' });
    const firstOf = (id: string) => run.requests('worker').find((request) => taskOf(request) === id)!;
    expect(['test', 'review'].map(firstOf).map(agentOf)).toEqual(['worker', 'review-agent']);
    expect(firstOf('repair').firstMessage).toContain('a.txt lacks its greeting.');
  });

  test('Pipeline: nothing is executed before the requirements, no stage can be left out, and a clean result needs no repair', async () => {
    const run = await scene.rig.start({
      leader: leading('pipeline', task('work')),
      worker: (request) =>
        taskOf(request) === 'verify' ? nothingNew() : submit(`The result of ${taskOf(request)}.`),
    });
    expect((await run.settled()).result!.text).toBe('All done.');
    expect(await wavesOf(run)).toEqual(['plan', 'requirements', 'work', 'verify']);
    expect(await stagesOf(run.id)).toEqual([
      'plan done',
      'requirements done',
      'execute done',
      'verify done',
      'repair skipped',
    ]);
    const of = (role, id: string) =>
      run.requests(role).find((request) => taskOf(request) === id)!.firstMessage;
    expect(of('worker', 'work')).toMatch(/The result of plan.*The result of requirements/s);
    expect(of('verifier', 'verify')).toContain('reports nothing to mend, and that is right');
  });

  test("Persist: it goes on past the team's retries until the user's check passes, and fails at its cap", async () => {
    const start = (passesAt: number) =>
      scene.rig.start(
        {
          leader: inTurn(under('persist', [task('a')])),
          worker: ({ step }) => (step % 2 ? submit(`Try ${step}.`) : write('tries', String(step / 2 + 1))),
        },
        { checks: [`test "$(cat tries)" -ge ${passesAt}`], limits: { retries: 0 } },
      );
    const [passed, capped] = await Promise.all(
      [start(5), start(11)].map(async (run) => (await run).settled()),
    );
    expect([passed, capped].map(({ status, tasks }) => [status, tasks.get('a')!.attempts])).toEqual([
      ['delivered', 5],
      ['failed', 10],
    ]);
    expect(capped!.reason).toContain("did not pass in the protocol's 10 attempts");
  });

  test('Autopilot: analysis, plan, work until it passes, build, test, and reviews side by side', async () => {
    const run = await scene.rig.start(
      {
        leader: leading('autopilot', task('feature', { checks: ['test -e done'] })),
        worker(request) {
          const id = taskOf(request)!;
          if (id === 'feature') return inTurn(HAND_IN, write('done'), HAND_IN)(request);
          return id === 'review-2'
            ? submit('It logs a password.')
            : id.startsWith('review')
              ? nothingNew()
              : ['plan', 'analysis'].includes(id)
                ? submit()
                : HAND_IN;
        },
      },
      { team: 'coding' },
    );
    expect((await run.settled()).status).toBe('delivered');
    expect(await wavesOf(run)).toEqual([
      'analysis',
      'plan',
      'feature',
      'build',
      'test',
      'review-1 review-2 review-3',
      'repair',
    ]);
  });

  test("a user's own protocol is saved from YAML, binds the Leader when chosen, and outlasts its deletion", async () => {
    const save = (yaml: string) => scene.send('saveProtocol', `yaml: ${JSON.stringify(yaml)}`);
    const yaml = [
      '\ufeffname: Translate',
      'suits: Texts.',
      'prompt: Plan the drafts.',
      'stages:',
      '  - {id: draft, title: Draft, tasks: planned}',
      '  - id: proof',
      '    title: Proofread',
      '    brief: Mend the spelling.',
      '    criteria: [No typo is left]',
    ].join('\r\n');
    expect((await save(yaml.replace('    brief: Mend the spelling.', ''))).refusal.message).toMatch(
      /^stages\.1: give it a brief/,
    );
    expect((await save(yaml.replace('Translate', 'debate'))).refusal.code).toBe('forbidden');
    expect(await save(yaml)).toEqual({ id: 'translate', refusal: null });
    const all = await scene.read('protocols { name builtIn yaml }');
    for (const builtIn of all.filter(({ builtIn }) => builtIn))
      await scene.must(
        'deleteProtocol',
        `name: "${(await save(builtIn.yaml.replace('name: ', 'name: my-'))).id}"`,
      );
    expect(all.at(-1)).toMatchObject({ name: 'translate', builtIn: false });

    await expect(scene.rig.start({}, { protocol: 'nonesuch' })).rejects.toThrow(
      /no protocol "nonesuch".*translate/,
    );
    const run = await scene.rig.start(
      { leader: inTurn(finish('No need for a team.'), under('plan', [task('a')]), plan(task('a'))) },
      { protocol: 'translate', approvePlans: false },
    );
    expect((await run.settled()).reason).toContain('under the protocol "translate"');
    await scene.must('deleteProtocol', 'name: "translate"');
    await run.send({ type: 'approve' });
    await run.until(({ ended }) => ended);
    const leader = run.requests('leader').at(-1);
    expect(leader!.firstMessage).toContain('Plan the drafts.');
    expect([resultsOf(leader, 'finish_mission')[0], resultsOf(leader, 'submit_plan')[0]]).toEqual(
      Array(2).fill(expect.stringContaining('has chosen the protocol "translate"')),
    );
    expect(await wavesOf(run)).toEqual(['a', 'proof']);
  });
}
