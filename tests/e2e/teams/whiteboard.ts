import { expect, test } from '@jest/globals';
import { allText, finish, plan, submit, task, taskOf, use } from '../rig/scripts.js';
import { inTurn, resultsOf, type Scene } from './scene.js';

export function whiteboard(scene: Scene) {
  test('parallel appends all land, a stale replacement is refused, and the cost view shows the sharing', async () => {
    const ids = ['a', 'b', 'c', 'd'];
    const long = 'The interface takes a list of orders. '.repeat(100);
    const run = await scene.rig.start({
      leader: (request) =>
        request.latest.includes('Checkpoint:')
          ? finish()
          : inTurn(
              use('write_whiteboard', { name: 'interface', text: long, summary: 'What the parts agree on' }),
              plan(...ids.map((id) => task(id)), task('last', { dependsOn: ids })),
            )(request),
      worker: (request) =>
        (taskOf(request) === 'last'
          ? inTurn(use('read_whiteboard'), use('read_whiteboard', { name: 'findings' }))
          : inTurn(
              use('write_whiteboard', {
                name: 'findings',
                text: `Found by ${taskOf(request)}.`,
                append: true,
              }),
              use('write_whiteboard', {
                name: 'interface',
                text: `Rewritten by ${taskOf(request)}.`,
                version: 1,
              }),
              submit('A summary of forty characters, exactly..'),
            ))(request),
    });
    expect((await run.settled()).status).toBe('delivered');

    const lastOf = (id: string) => run.requests('worker').findLast((request) => taskOf(request) === id);
    const outcomes = ids.map((id) => resultsOf(lastOf(id), 'write_whiteboard')[1]!.slice(0, 7));
    expect(outcomes.toSorted()).toEqual(['Nothing', 'Nothing', 'Nothing', 'Written']);
    const [first] = run.requests('worker');
    expect(allText(first!)).toContain('interface: What the parts agree on');
    expect(allText(first!)).not.toContain('list of orders');
    const [list, findings] = resultsOf(lastOf('last'), 'read_whiteboard');
    expect(list).toMatch(/interface \(by worker.*findings \(by worker/s);
    expect(findings!.match(/Found by \w/g)!.sort()).toEqual(ids.map((id) => `Found by ${id}`));
    expect(run.requests('verifier').flatMap(({ tools }) => tools)).not.toContain('read_whiteboard');

    const mission = await scene.read(
      `mission(id: "${run.id}") { note(name: "interface") { text version } overhead { handOff sharing merging } costs(by: purpose) { nodes { key usage { inputTokens outputTokens } } } }`,
    );
    expect(mission.note.text).toBe(`Rewritten by ${ids[outcomes.indexOf('Written')]}.`);
    const { usage } = mission.costs.nodes.find(({ key }) => key === 'merging');
    expect(mission.overhead.merging).toBe(usage.inputTokens + usage.outputTokens);
    // The Leader's note is in three of its calls, and four summaries are in each of the last Worker's three.
    expect(mission.overhead.sharing).toBeGreaterThan((3 * long.length) / 4);
    expect(mission.overhead.handOff).toBeGreaterThan(4 * 3 * 10);

    const erase = (version: number) =>
      scene.send('eraseNote', `mission: "${run.id}", name: "interface", basedOn: ${version}`);
    expect([(await erase(1)).refusal.code, (await erase(mission.note.version)).refusal]).toEqual([
      'conflict',
      null,
    ]);
  });
}
