import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { ROOT } from '#programs';
import { temporaryHome } from '#testing';
import { freePort } from '#launcher';
import { eventually, startRig, team, type Rig } from './rig/rig.js';
import { gate, planning, task, taskOf, use } from './rig/scripts.js';

const NO_WORKER =
  'Task train waits, because the pool "gpu" has no worker. Start one with MUSTERLOG_POOLS=gpu.';
let rig: Rig;

beforeAll(async () => {
  rig = await startRig({ env: { MUSTERLOG_LEASE_SECONDS: '2' } });
});
afterAll(() => rig.stop());

/** As on another machine: a home of its own, and no server but NATS. */
async function startWorker(pool: string) {
  const { env, remove } = await temporaryHome();
  const port = await freePort();
  const child = execa(process.execPath, [path.join(ROOT, 'bin/musterlog.js'), 'worker', '--pool', pool], {
    env: {
      ...env,
      ...rig.model.env('anthropic'),
      NATS_URL: rig.stack.env.NATS_URL,
      MUSTERLOG_OPERATIONS_PORT: String(port),
    },
    extendEnv: false,
    reject: false,
  });
  async function probe(name: string) {
    const response = await fetch(`http://127.0.0.1:${port}/${name}`);
    return [response.status, await response.json()];
  }
  await eventually('a ready worker', async () => (await probe('readyz'))[0] === 200);
  return {
    probe,
    async stop() {
      child.kill();
      const { exitCode } = await child;
      await remove();
      return exitCode;
    },
  };
}

it('says that a task has no worker, for just as long as that is so', async () => {
  const training = gate();
  const run = await rig.start(
    {
      leader: planning(task('plain'), task('train', { worker: 'expert' })),
      worker: (request) =>
        taskOf(request) === 'train' && request.step === 0
          ? training.pass().then(() => use('list_files'))
          : undefined,
    },
    { team: team({}, { expert: { pool: 'gpu' } }) },
  );
  await run.until(({ tasks }) => tasks.get('plain')?.state === 'done');
  expect(run.requests('worker').map(taskOf)).toEqual(['plain']);

  const { cli } = rig.stack;
  expect(JSON.parse((await cli(['status', run.id, '--json'])).stdout)).toMatchObject({
    status: 'running',
    reason: NO_WORKER,
  });
  expect((await cli(['status', run.id])).stdout).toContain(NO_WORKER);
  expect((await cli(['say', run.id, '/status'])).stdout).toContain(NO_WORKER);
  expect(JSON.parse((await cli(['pools', '--json'])).stdout)).toEqual([
    { name: 'default', served: true, waiting: 0, running: 0 },
    { name: 'gpu', served: false, waiting: 1, running: 0 },
  ]);
  expect(await rig.client.graphql(`{ mission(id: "${run.id}") { emptyPools { pool tasks } } }`)).toEqual({
    mission: { emptyPools: [{ pool: 'gpu', tasks: ['train'] }] },
  });

  const waiting = cli(['wait', run.id]);
  const watched = rig.client.missions.watch(run.id)[Symbol.asyncIterator]();
  async function untilReason(reason: string | null) {
    while ((await watched.next()).value.reason !== reason);
  }
  await untilReason(NO_WORKER);
  const first = await startWorker('gpu');
  await Promise.all([training.reached, untilReason(null)]);
  // Its leaving changes nothing in the mission, and watchers are told all the same.
  const stopped = first.stop();
  await untilReason(NO_WORKER);
  await watched.return?.();
  expect(await first.probe('readyz')).toEqual([503, { ready: false, phase: 'draining', servers: {} }]);
  expect(await first.probe('livez')).toEqual([200, { phase: 'draining' }]);
  training.open();
  expect(await stopped).toBe(0);

  const second = await startWorker('gpu');
  expect((await run.settled()).status).toBe('delivered');
  await second.stop();
  expect(await waiting).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(NO_WORKER) });
});

it('refuses a worker that has no NATS, or a pool that no agent could name', async () => {
  expect(await rig.stack.cli(['worker'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Set NATS_URL'),
  });
  expect(await rig.stack.cli(['worker', '--pool', 'GPU'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('lower-case'),
  });
});
