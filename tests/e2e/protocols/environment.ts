import { expect, test } from '@jest/globals';
import { finish, plan, task, taskOf, use, verdict } from '../rig/scripts.js';
import { inTurn, resultsOf, type Scene } from '../teams/scene.js';

const SHOP = {
  description: 'Sell what is in stock.',
  state: { stock: 3, orders: [], note: null },
  schema: { type: 'object', properties: { stock: { type: 'integer', minimum: 0 } } },
};
const sell = (by: string) =>
  use('act_on_environment', {
    action: 'Sell one',
    changes: [
      { op: 'append', path: '/orders', value: `{"by": "${by}", "gift": null}` },
      { op: 'add', path: '/stock', value: -1 },
    ],
  });

export function environment(scene: Scene) {
  const read = (id: string) =>
    scene.read(
      `mission(id: "${id}") { environment { state revision scheduled { id name } } environmentChanges { nodes { kind title problem } } }`,
    );

  test('parallel agents act on one state, all or nothing, within its schema', async () => {
    const ids = ['a', 'b', 'c', 'd', 'e'];
    const run = await scene.rig.start(
      {
        leader: inTurn(plan(...ids.map((id) => task(id)))),
        worker: (request) => inTurn(sell(taskOf(request)!))(request),
        verifier: inTurn(use('read_environment', { path: '/stock' }), verdict),
      },
      { environment: SHOP },
    );
    expect((await run.settled()).status).toBe('delivered');
    const outcomes = run.requests('worker').flatMap((request) => resultsOf(request, 'act_on_environment'));
    expect(outcomes.filter((outcome) => outcome.includes('/stock must be >= 0'))).toHaveLength(2);
    const { environment, environmentChanges } = await read(run.id);
    expect(environment).toMatchObject({
      revision: 4,
      state: { stock: 0, note: null, orders: Array(3).fill({ gift: null }) },
    });
    expect(environmentChanges.nodes.map(({ kind }) => kind)).toEqual(['action', 'action', 'action', 'edit']);
    expect(run.requests('worker')[0]!.firstMessage).toContain('Sell what is in stock.');
    expect(run.requests('verifier')[0]!.tools).not.toContain('act_on_environment');
    await expect(scene.rig.start({}, { environment: { ...SHOP, state: { stock: -1 } } })).rejects.toThrow(
      /stock must be >= 0/,
    );
  });

  test("a person's edit wakes nobody; an event does, now or at its time, also across a restart", async () => {
    const nap = (reason: string) => use('sleep', { reason });
    const run = await scene.rig.start(
      { leader: inTurn(nap('One.'), use('read_environment'), nap('Two.'), nap('Three.'), finish()) },
      { environment: { ...SHOP, events: [{ name: 'Audit', afterSeconds: 9999 }] } },
    );
    const asleep = (reason: string) => run.until(({ sleep }) => sleep?.reason === reason);
    const send = (mutation: string, args: string) => scene.send(mutation, `mission: "${run.id}", ${args}`);
    await asleep('One.');
    const edits = [];
    for (const args of [
      'state: "stock: 10", basedOn: 1',
      'state: "stock: 11", basedOn: 1',
      'state: "stock: many"',
      'state: "{stock"',
      'schema: "minimun: 1"',
    ])
      edits.push((await send('editEnvironment', args)).refusal?.message);
    expect(edits).toEqual([
      undefined,
      ...[/revision 2/, /must be integer/, /not valid at line 1/, /unknown keyword: "minimun"/].map(
        expect.stringMatching,
      ),
    ]);
    expect([(await run.state()).sleep!.reason, run.requests('leader').length]).toEqual(['One.', 1]);

    await send(
      'injectEvent',
      'name: "Delivery", data: "A lorry came.", changes: [{op: "add", path: "/stock", value: 5}]',
    );
    await asleep('Two.');
    expect(run.requests('leader')[1]!.latest).toMatch(/"Delivery".*A lorry came/s);
    expect(run.requests('leader')[2]!.latest).toContain('{"stock":15}');

    await send(
      'injectEvent',
      'name: "Theft", afterSeconds: 1, changes: [{op: "add", path: "/stock", value: -99}]',
    );
    await asleep('Three.');
    expect(run.requests('leader')[3]!.latest).toContain('Its changes to the state were not made.');
    await send('cancelEvent', `event: "${(await read(run.id)).environment.scheduled[0].id}"`);
    await send('injectEvent', 'name: "Closing", afterSeconds: 3, changes: [{path: "/open", value: false}]');
    await scene.rig.restart();
    await run.until(({ ended }) => ended);
    const { environment, environmentChanges } = await read(run.id);
    expect(environment).toMatchObject({ state: { stock: 15, open: false }, scheduled: [] });
    expect(environmentChanges.nodes.map(({ title, problem }) => [title, problem !== null])).toEqual([
      ['Closing', false],
      ['Theft', true],
      ['Delivery', false],
      ['Set the state', false],
      ['Set the state', false],
    ]);
  });
}
