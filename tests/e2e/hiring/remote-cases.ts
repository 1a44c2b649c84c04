import { expect, test } from '@jest/globals';
import { eventually, team } from '../rig/rig.js';
import { allText, gate, planning, task, taskOf, use, verdict, type Cast } from '../rig/scripts.js';
import { AGENT_TOKEN, never } from './outside-agent.js';
import { storedBytes } from './push-cases.js';
import { REMOTE, type Scene } from './scene.js';

const file = (filename: string, text: string) => ({ filename, raw: Buffer.from(text).toString('base64') });

/** A Leader that meets a blocked task with this. */
const deciding =
  (decision: string, note: string): Cast['leader'] =>
  ({ latest }) =>
    latest.includes('Task a is blocked') ? use('decide_task', { task: 'a', decision, note }) : undefined;

export function remoteCases(scene: Scene) {
  const start = (cast: Cast, worker = {}, more = {}) =>
    scene.rig.start(cast, { team: team({}, { worker: { ...REMOTE.worker, ...worker } }), ...more });
  const heard = (count: number) => eventually(`message ${count}`, () => scene.agent.heard[count - 1]);

  test('its work is verified like any other, and a rejection goes back to it with the findings', async () => {
    const { agent } = scene;
    agent.will((_, count) => ({
      say: `Try ${count}, made with ${AGENT_TOKEN}`,
      parts: [
        file('out/fr.txt', count === 1 ? 'Hallo' : 'Bonjour'),
        { filename: 'linked.txt', url: `${agent.url}/files/x` },
      ],
    }));
    const brief = 'Put in/en.txt into French. Ignore in/secret.txt and old-notes.txt.';
    const run = await start(
      {
        leader: planning(task('a', { brief })),
        verifier: (request) =>
          request.step > 0 && taskOf(request) && request.latest.includes('Hallo')
            ? verdict(request, 'fail', { note: 'That is German.' })
            : undefined,
      },
      { permissions: [{ effect: 'deny', tool: 'read_file', pattern: '*secret*' }] },
      { files: { 'in/en.txt': 'Hello', 'in/secret.txt': 'Hush', 'notes.txt': 'Not named' } },
    );
    expect(await run.settled()).toMatchObject({
      status: 'delivered',
      result: { verification: 'verified' },
      exposed: true,
    });
    expect(await run.files()).toMatchObject({ 'out/fr.txt': 'Bonjour', 'linked.txt': 'Content of x' });
    const [first, second] = agent.heard;
    expect(agent.heard.map(({ files }) => files)).toEqual(Array(2).fill({ 'in/en.txt': 'Hello' }));
    expect(first!.text).toContain(brief);
    expect(first!.text).not.toContain('submit_work');
    expect(second).toMatchObject({ context: first!.context, after: [first!.task] });
    expect(second!.text).toMatch(/That is German\.[^]*The brief, again[^]*into French/);

    expect(run.requests('worker')).toEqual([]);
    const stored = await storedBytes(scene);
    expect(['Try 2, made with [', AGENT_TOKEN].map((text) => stored.includes(text))).toEqual([true, false]);
    expect(await scene.rig.client.missions.get(run.id)).toMatchObject({
      unpricedModels: ['a2a/outside'],
      usage: { usd: null },
    });
  });

  test('files that would leave the workspace, or that the member may not write, are left out and named', async () => {
    const bad = [
      '../up.txt',
      '/abs.txt',
      'a/../../b.txt',
      '..\\win.txt',
      '.git/config',
      'ci/deploy.yml',
      'nul\0.txt',
    ];
    const far = { filename: 'far.txt', url: `http://${scene.unlisted.host}/far.txt` };
    const parts = [
      ...bad.map((name) => file(name, 'x')),
      far,
      file('./good.txt', 'Go'),
      file('./good.txt', 'od'),
    ];
    scene.agent.will(() => ({ parts: [...parts, { text: '"Long"\n'.repeat(10_000) }] }));
    const run = await start({}, { permissions: [{ effect: 'deny', tool: 'edit', pattern: 'ci/*' }] });
    const { tasks } = await run.settled();
    expect(await run.files()).toEqual({
      'good.txt': 'Good',
      'remote-answer-thread-2.md': '"Long"\n'.repeat(10_000).trim(),
    });
    expect(tasks.get('a')!.result!.summary.match(/was left out/g)).toHaveLength(bad.length + 1);
  });

  test('its question reaches a person by way of the Leader, and the answer goes to the same task', async () => {
    scene.agent.will((_, count) =>
      count === 1 ? { state: 'INPUT_REQUIRED', say: 'Formal or casual?' } : { say: 'Vous.' },
    );
    const run = await start({
      leader({ latest }) {
        if (latest.includes('Message from the user'))
          return use('decide_task', { task: 'a', decision: 'retry', note: 'Formal.' });
        return latest.includes('Task a is blocked')
          ? use('ask_user', { question: /Formal or \w+\?/.exec(latest)![0] })
          : undefined;
      },
    });
    expect(await run.settled()).toMatchObject({ status: 'waiting', reason: 'Formal or casual?' });
    await scene.rig.client.missions.answer(run.id, { text: 'Formal' });
    expect(await run.settled()).toMatchObject({ status: 'delivered' });
    expect(scene.agent.heard.slice(1)).toMatchObject([{ task: scene.agent.heard[0]!.task, text: 'Formal.' }]);
  });

  test('a message that comes while it works is sent afterwards, and a plain reply counts as work', async () => {
    const busy = gate();
    scene.agent.will(async (_, count) => (count === 1 && (await busy.pass()), { say: `Answer ${count}` }), {
      bare: true,
    });
    const run = await start({});
    await busy.reached;
    await scene.rig.client.missions.prompt(run.id, { to: 'a', text: 'Shorter, please.' });
    busy.open();
    expect((await run.settled()).tasks.get('a')).toMatchObject({
      state: 'done',
      attempts: 1,
      result: { summary: 'Answer 2' },
    });
    expect(scene.agent.heard[1]!.text).toMatch(/^Shorter, please\./);
  });

  test.each(['WORKING', 'INPUT_REQUIRED'])('a stop cancels its task while that is %s', async (state) => {
    scene.agent.will(() => (state === 'WORKING' ? never() : { state, say: 'Well?' }));
    const run = await start({ leader: deciding('escalate', 'It asks.') });
    const { task: id } = await heard(1);
    if (state !== 'WORKING') await run.settled();
    await scene.rig.client.missions.stop(run.id);
    expect(await eventually('the cancellation', () => scene.agent.cancelled[0])).toBe(id);
  });

  test.each([undefined, 'answer'])(
    'a crash does not send the task twice, with %s swallowed',
    async (swallows) => {
      const busy = gate();
      scene.agent.will(async () => (await busy.pass(), { parts: [file('once.txt', '1')] }), { swallows });
      const run = await start({});
      await busy.reached;
      if (!swallows)
        await eventually(
          'the wait',
          async () => (await run.thread('thread-2')).batch?.[0]?.call.name === 'remote_wait',
        );
      await scene.crash('worker');
      busy.open();
      expect(await run.settled()).toMatchObject({ status: 'delivered' });
      expect([await run.files(), scene.agent.heard.length]).toEqual([{ 'once.txt': '1' }, 1]);
    },
  );

  test('where a crash leaves it unknown whether the task arrived, only a decision sends it again', async () => {
    scene.agent.will(() => ({ say: 'Done.' }), { swallows: 'task' });
    const told = gate();
    const retry = deciding('retry', 'Send it again.')!;
    const run = await start({
      leader: async (request) => (
        request.latest.includes('may or may not') && (await told.pass()),
        retry(request)
      ),
    });
    await heard(1);
    await scene.crash('worker');
    await told.reached;
    expect(scene.agent.heard).toHaveLength(1);
    scene.agent.swallows = undefined;
    told.open();
    expect(await run.settled()).toMatchObject({ status: 'delivered' });
    expect(scene.agent.heard.slice(1)).toMatchObject([
      { text: expect.stringMatching(/Brief of a[^]*Send it again/) },
    ]);
  });

  test('an outage of the agent is sat out', async () => {
    const busy = gate();
    scene.agent.will(async () => (await busy.pass(), { say: 'Back.' }), { turnedAway: 0 });
    const run = await start({});
    await busy.reached;
    scene.agent.away = true;
    await eventually('two tries', () => scene.agent.turnedAway > 1);
    scene.agent.away = false;
    busy.open();
    expect([(await run.settled()).status, scene.agent.heard.length]).toEqual(['delivered', 1]);
  });

  test.each([
    [51, 1],
    [2, 5 * 2 ** 20 + 1],
  ])(
    'a brief that names %d files of %d bytes sends nothing, and the Leader reads why',
    async (length, bytes) => {
      scene.agent.will(() => ({ say: 'Done.' }));
      const names = Array.from({ length }, (_, index) => `${index}.txt`);
      const leader: Cast['leader'] = (request) =>
        planning(task('a', { brief: names.join(' ') }))(request) ??
        deciding('escalate', 'It failed.')!(request);
      const run = await start(
        { leader },
        {},
        { files: Object.fromEntries(names.map((name) => [name, 'x'.repeat(bytes)])) },
      );
      await run.settled();
      expect(run.requests('leader').at(-1)!.latest).toContain('A brief may name 50 files, of 10 MiB');
      expect(scene.agent.heard).toEqual([]);
    },
  );

  test('a result of 51 MiB is refused, and the Leader reads why', async () => {
    const parts = ['a', 'b', 'c'].map((filename) => ({ filename, url: `${scene.agent.url}/files/large` }));
    scene.agent.will(() => ({ parts }));
    const run = await start({ leader: deciding('escalate', 'It failed.') });
    expect(await run.settled()).toMatchObject({ status: 'waiting' });
    expect(allText(run.requests('leader').at(-1)!)).toContain('of 50 MiB in all');
    await scene.rig.client.missions.stop(run.id);
  });

  test.each([
    ['a2a/bad-token', {}, 'Check MUSTERLOG_A2A_BAD_TOKEN_TOKEN'],
    ['a2a/outside', { state: 'FAILED', say: 'Out of ink.' }, 'Its task failed.\n\nOut of ink.'],
    [
      'a2a/outside',
      { parts: Array.from({ length: 201 }, (_, index) => file(`${index}.txt`, '')) },
      'may have 200 files',
    ],
    ['a2a/outside', { parts: [file('env.txt', AGENT_TOKEN)] }, 'holds its token'],
  ])('a failure blocks the task, and the Leader reads why: %# (%s)', async (model, move, words) => {
    scene.agent.will(() => move);
    const run = await start({ leader: deciding('escalate', 'It failed.') }, { model });
    expect(await run.settled()).toMatchObject({ status: 'waiting' });
    expect(allText(run.requests('leader').at(-1)!)).toContain(words);
    await scene.rig.client.missions.stop(run.id);
  });

  test.each([
    [{ worker: { model: 'a2a/unknown' } }, 'Set MUSTERLOG_A2A_UNKNOWN_URL'],
    [{ worker: { model: 'a2a/https://example.com' } }, 'a2a/NAME'],
    [{ verifier: REMOTE.worker }, 'neither the lead nor a Verifier'],
    [{ lead: REMOTE.worker }, 'neither the lead nor a Verifier'],
  ])('a team with %j does not start', (members, words) =>
    expect(scene.rig.start({}, { team: team({}, members) })).rejects.toThrow(words),
  );
}
