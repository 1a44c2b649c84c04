import { expect, test } from '@jest/globals';
import { call } from '#scripted-model';
import { eventually } from '../rig/rig.js';
import { allText, calls, finish, submit, task, taskOf, use, verdict } from '../rig/scripts.js';
import { agentOf, inTurn, resultsOf, type Scene } from '../teams/scene.js';
import { nothingNew, under, wavesOf, write } from './moves.js';

export function contests(scene: Scene) {
  const lastOf = (run, id: string) => run.requests('worker').findLast((request) => taskOf(request) === id);

  test('Review: reviewers cannot reach one another or change the work, and their findings are merged', async () => {
    const firstIsDone = () =>
      eventually('the first is done', async () => (await run.state()).tasks.get('logic')!.state === 'done');
    const run = await scene.rig.start(
      {
        leader: inTurn(under('review', [task('logic')]), under('review', [task('logic'), task('safety')])),
        worker: (request) =>
          ({
            logic: inTurn(
              calls(
                call('send_message', { to: 'safety', text: 'Psst.' }),
                call('remember', { text: 'Brief of safety: the loop is off by one.' }),
              ),
              write('code.txt', 'Mended.'),
              submit('The loop is off by one.'),
            ),
            safety: inTurn(
              () =>
                firstIsDone().then(() =>
                  calls(call('read_result', { task: 'logic' }), call('read_file', { path: 'code.txt' })),
                ),
              submit('The path is not checked.'),
            ),
          })[taskOf(request)!]?.(request),
      },
      { files: { 'code.txt': 'As it was.' } },
    );
    expect((await run.settled()).status).toBe('delivered');
    expect(run.requests('leader')[1]!.latest).toContain('needs 2 to 8 tasks, and would have 1');
    expect(resultsOf(lastOf(run, 'logic'), 'send_message')[0]).toContain('keeps these tasks apart');
    expect(lastOf(run, 'logic').tools).not.toContain('write_whiteboard');
    expect(allText(lastOf(run, 'safety'))).not.toMatch(/off by one|Psst|Mended/);
    expect(lastOf(run, 'findings').firstMessage).toMatch(/off by one.*path is not checked/s);
    expect([await wavesOf(run), await run.files()]).toEqual([
      ['logic safety', 'findings'],
      { 'code.txt': 'As it was.' },
    ]);
  });

  test('Compare: a judge who knows the candidates only by shuffled letters picks the one that is merged', async () => {
    const ids = ['first', 'second', 'third'];
    const judge = inTurn(
      calls(...['A', 'B', 'C', 'second'].map((id) => call('read_result', { task: id, diff: true }))),
      submit('No pick.'),
      (request) =>
        use('submit_work', {
          summary: 'The best.',
          pick: 'ABC'[resultsOf(request, 'read_result').findIndex((diff) => diff.includes('+way 1'))],
        }),
    );
    const run = await scene.rig.start({
      leader: inTurn(
        under(
          'compare',
          ids.map((id) => task(id)),
        ),
      ),
      worker: (request) =>
        (taskOf(request) === 'judge'
          ? judge
          : inTurn(write('answer.txt', `way ${ids.indexOf(taskOf(request)!)}`)))(request),
      verifier: (request) =>
        taskOf(request) === 'judge'
          ? inTurn(use('read_result', { task: 'A', diff: true }), use('read_submission'), verdict)(request)
          : undefined,
    });
    const { status, tasks } = await run.settled();
    expect([status, await run.files(), await wavesOf(run)]).toEqual([
      'delivered',
      { 'answer.txt': 'way 1' },
      ['first second third', 'judge'],
    ]);
    expect(ids.map((id) => tasks.get(id)!.state)).toEqual(['cancelled', 'done', 'cancelled']);

    const last = lastOf(run, 'judge');
    const seen = resultsOf(last, 'read_result');
    expect(seen.slice(0, 3).map((diff) => ids[Number(/\+way (\d)/.exec(diff)![1])])).toEqual(
      tasks.get('judge')!.compares,
    );
    expect([agentOf(last), seen[3], resultsOf(last, 'submit_work')[0]]).toEqual([
      'judge-agent',
      'The protocol lets you read only: A, B, C.',
      expect.stringContaining('one of A, B, C'),
    ]);
    expect(last.firstMessage).toContain('1. The goal is met');
    expect(last.firstMessage).not.toMatch(/Do (first|second|third)/);
    expect(
      resultsOf(
        run.requests('verifier').findLast((request) => taskOf(request) === 'judge'),
        'read_result',
      ),
    ).toEqual([seen[0]]);
  });

  const POINTS = ['alpha bravo charlie', 'delta echo foxtrot', 'golf hotel india', 'juliet kilo lima'];
  const debate = (reply: (side: string, round: number) => object) =>
    scene.rig.start({
      leader: ({ step, latest }) =>
        step === 0
          ? under('debate', [task('for'), task('against')])
          : latest.includes('Checkpoint')
            ? finish('It is decided.')
            : latest.includes('"Dissent"')
              ? finish('It is decided.\n## Dissent\nThe cost.')
              : undefined,
      worker(request) {
        const [side, round] = taskOf(request)!.split('.reply-');
        if (side === 'judge')
          return inTurn(
            submit('## Decision\nFor.'),
            submit('## Decision\nFor.\n## Dissent\nThe cost.'),
          )(request);
        return round ? reply(side!, Number(round)) : submit(`Opening ${side}: ${POINTS[0]}`);
      },
    });
  const noteOf = async (id: string) =>
    (await scene.read(`mission(id: "${id}") { protocol { stages { note } } }`)).protocol.stages[1].note;

  test('Debate: positions come first and apart, the rounds are bounded, and the dissent is kept', async () => {
    const run = await debate((_, round) => submit(POINTS[round]));
    expect((await run.settled()).result!.text).toContain('## Dissent');
    expect(await wavesOf(run)).toEqual([
      'for against',
      ...[1, 2, 3].map((round) => `for.reply-${round} against.reply-${round}`),
      'judge',
    ]);
    expect(allText(lastOf(run, 'for'))).not.toContain('Opening against');
    expect(lastOf(run, 'for.reply-1').firstMessage).toContain('Opening against');
    const judge = lastOf(run, 'judge');
    expect(POINTS.filter((point) => !judge.firstMessage.includes(point))).toEqual([]);
    expect([agentOf(judge), resultsOf(judge, 'submit_work')[0]]).toEqual([
      'judge-agent',
      expect.stringContaining('"Dissent"'),
    ]);
    expect(await noteOf(run.id)).toBe('All 3 rounds are used.');
  });

  test('Debate: it stops when one side says that it has nothing new, and the other only repeats itself', async () => {
    const run = await debate((side, round) =>
      round === 1
        ? submit(POINTS[1])
        : side === 'for'
          ? nothingNew()
          : submit(`${POINTS[1]}, and ${POINTS[0]}!`),
    );
    expect((await run.settled()).status).toBe('delivered');
    expect([(await wavesOf(run)).slice(2), await noteOf(run.id)]).toEqual([
      ['for.reply-2 against.reply-2', 'judge'],
      'Round 2 said nothing new.',
    ]);
  });
}
