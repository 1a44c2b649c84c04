import { readdir } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { missionRef } from '#domain';
import { eventually } from '../e2e/rig/rig.js';
import { gate, roleOf } from '../e2e/rig/scripts.js';
import { startMachine, type Machine, type Running } from './containers.js';
import { documentsIn, kustomize, podsOf, SERVICES, type Pod } from './manifests.js';
import {
  clientOf,
  MISSION,
  SECRET,
  setUpMongo,
  startModel,
  startTemporal,
  TOKEN,
  untilWorkflowEnds,
} from './servers.js';

const MISSIONS = 20;
/** NATS's own files would take it for a number. */
const PASSWORD = '1e9f0c';
const LONG_MS = 900_000;

const running: Record<string, Running> = {};
let doomed: Awaited<ReturnType<typeof holdingModel>>;
let model: typeof doomed;
let machine: Machine;
let pods: Pod[];

const release = () => [doomed, model].forEach(({ open }) => open());
const copiesOf = (name: string) => pods.filter((pod) => pod.name.startsWith(`${name}-`));
const passes = async (pod: Pod, probe: string) =>
  (await running[pod.name]!.status(pod.probes[probe]!)) === 200;

async function start(pod: Pod) {
  running[pod.name] = await machine.start(pod);
  for (const probe of ['startup', 'readiness', 'liveness'])
    await running[pod.name]!.until(() => passes(pod, probe));
}

/** A stream as a node's monitoring port shows it, which is how KEDA reads it. */
async function monitor(node: string, stream: string) {
  const query = new URLSearchParams({ acc: '$G', consumers: 'true', config: 'true' });
  const answer = await (await fetch(`http://${machine.addressOf(node)}:8222/jsz?${query}`)).json();
  return answer.account_details[0].stream_detail.find(({ name }) => name === stream);
}

/** Holds every fourth Worker after its command, so that a worker process dies, or lives on, with turns in hand. */
async function holdingModel() {
  const midway = gate();
  let seen = 0;
  const server = await startModel(async (request) => {
    if (roleOf(request) === 'worker' && request.step === 1 && seen++ % 4 === 0) await midway.pass();
  });
  return { server, open: midway.open, seen: () => seen };
}

// The self-hosted overlay, with as many copies as it asks for.
beforeAll(async () => {
  [doomed, model] = await Promise.all([holdingModel(), holdingModel()]);
  const secrets = {
    MUSTERLOG_TOKEN: TOKEN,
    MUSTERLOG_SECRET: SECRET,
    NATS_PASSWORD: PASSWORD,
    MONGODB_PASSWORD: PASSWORD,
  };
  const pod = await podsOf('self-hosted', secrets, model.server.env('anthropic'));
  pods = ['nats', ...SERVICES].flatMap((name) =>
    Array.from({ length: pod(name).replicas }, (_, copy) => pod(name, copy)),
  );
  // The worker that is killed has a model of its own, which shows that it has a turn at that moment.
  Object.assign(copiesOf('worker')[0]!.env, doomed.server.env('anthropic'));
  machine = await startMachine({
    ...Object.fromEntries(pods.map(({ name }) => [name, name.startsWith('nats') ? [`${name}.nats`] : []])),
    'mongodb-0': ['mongodb'],
    temporal: [],
  });
  const mongodb = pod('mongodb');
  expect(await (await machine.start({ ...mongodb, command: mongodb.setUp! })).exitCode).toBe(0);
  await Promise.all([
    ...copiesOf('nats').map(start),
    setUpMongo(await machine.start(mongodb), PASSWORD),
    startTemporal(machine).then((temporal) => (running.temporal = temporal)),
  ]);
  await Promise.all(SERVICES.flatMap(copiesOf).map(start));
}, LONG_MS);
afterAll(async () => {
  release();
  await machine.stop();
  await Promise.all([doomed, model].map(({ server }) => server.close()));
});

it('runs two copies of every service on three NATS nodes, where KEDA finds its queues', async () => {
  expect([...SERVICES, 'nats'].map((name) => copiesOf(name).length)).toEqual([2, 2, 2, 2, 2, 3]);
  const triggers = documentsIn(await kustomize('overlays/self-hosted')).flatMap(
    ({ spec }) => spec?.triggers ?? [],
  );
  expect(triggers).toHaveLength(3);
  for (const { metadata } of triggers) {
    const { config, consumer_detail } = await monitor('nats-0', metadata.stream);
    expect([metadata.account, config.num_replicas]).toEqual(['$G', 3]);
    expect(consumer_detail.map(({ name }) => name)).toContain(metadata.consumer);
  }
});

it(
  "delivers 20 missions, and loses no command, though the log's leader and a worker are killed",
  async () => {
    const clients = copiesOf('gateway').map(({ name }) => clientOf(running[name]!));
    const clientFor = (index: number) => clients[index % clients.length]!;
    const begin = async (index: number) =>
      (await clientFor(index).missions.start({ ...MISSION, goal: `Mission ${index}` })).id;
    const early = await Promise.all(Array.from({ length: MISSIONS / 2 }, (_, index) => begin(index)));
    await eventually(
      'turns in both workers',
      () => doomed.seen() > 0 && model.seen() > 0 && doomed.seen() + model.seen() >= MISSIONS / 2,
    );

    // Commands go to both gateways, from before the kills until well after them. Their mission waits for approval, and so stays open.
    const { id: witness } = await clientFor(0).missions.start({ ...MISSION, approvePlans: false });
    await clientFor(0).missions.wait(witness);
    const acknowledged: number[] = [];
    let sending = true;
    let next = 10_000_000;
    const senders = [0, 1, 2, 3].map(async (sender) => {
      while (sending) {
        const tokens = next++;
        await clientFor(sender).missions.changeSettings(witness, { settings: { budgetTokens: tokens } });
        acknowledged.push(tokens);
        await delay(100);
      }
    });
    await eventually('commands before the kills', () => acknowledged.length >= 8);
    const { leader } = (await monitor('nats-0', 'MUSTERLOG_LOG')).cluster;
    const late = Promise.all(early.map((_, index) => begin(MISSIONS / 2 + index)));
    await Promise.all([running[leader]!.stop('SIGKILL'), running['worker-0']!.stop('SIGKILL')]);
    release();
    const beforeKills = acknowledged.length;
    const ids = [...early, ...(await late)];
    await Promise.race([
      ...senders,
      eventually('commands after the kills', () => acknowledged.length >= beforeKills + 40),
    ]);
    sending = false;
    await Promise.all(senders);

    // Neither comes back.
    const signal = AbortSignal.timeout(LONG_MS / 2);
    const ends = await Promise.all(
      ids.map((id, index) => clientFor(index).missions.wait(id, { signal })),
    ).catch(async (cause) => {
      const states = await Promise.all(ids.map((id) => clientFor(0).missions.get(id))).catch(() => []);
      const stuck = states
        .filter(({ endedAt }) => !endedAt)
        .map(({ id, tasks }) => `${id} ${tasks.map(({ state }) => state)}`);
      throw new Error(`These did not end:\n${stuck.join('\n')}\n${machine.complaints()}`, { cause });
    });

    expect(ends.map(({ status, reason }) => [status, reason])).toEqual(
      Array(MISSIONS).fill(['delivered', null]),
    );

    for (const id of ids) await untilWorkflowEnds(running.temporal!, id);

    const survivors = copiesOf('nats').filter(({ name }) => name !== leader);
    const NATS_URL = survivors
      .map(({ name }) => `nats://musterlog:${PASSWORD}@${machine.addressOf(name)}`)
      .join();
    const bus = await connectBus(busSettings(readSettings({ NATS_URL })), console);
    try {
      const eventsOf = async (id: string) =>
        (await bus.log.read(missionRef(id), 0)).flatMap(({ commit }) => commit.events);
      const stored = (await eventsOf(witness)).filter(({ type }) => type === 'settingsChanged');
      expect(stored.map(({ changes }) => changes.budget.tokens).sort()).toEqual(acknowledged.sort());
      for (const id of ids)
        expect((await eventsOf(id)).filter(({ type }) => type === 'missionStarted')).toHaveLength(1);
    } finally {
      await bus.close();
    }
    const all = await Array.fromAsync(clientFor(1).missions.list());
    expect(all.map(({ id }) => id).sort()).toEqual([...ids, witness].sort());

    const claims = await Promise.all(
      early.map((id) => Array.fromAsync(clientFor(0).missions.events(id, { types: ['turnClaimed'] }))),
    );
    expect(claims.flat().some(({ data }) => data.takeover)).toBe(true);
    for (const { name } of ['worker', 'verifier'].flatMap(copiesOf))
      expect(await readdir(running[name]!.folder('/data/work'))).not.toEqual([]);
  },
  LONG_MS,
);

it(
  'rebuilds read models that equal the live ones',
  async () => {
    expect(await clientOf(running['gateway-1']!).replay.check()).toMatchObject({
      state: 'equal',
      differences: [],
    });
  },
  LONG_MS,
);

it('has lost no other service, and each drains on SIGTERM', async () => {
  release();
  const rest = SERVICES.flatMap(copiesOf).filter(({ name }) => name !== 'worker-0');
  for (const pod of rest) expect([pod.name, await passes(pod, 'readiness')]).toEqual([pod.name, true]);
  expect(await Promise.all(rest.map(({ name }) => running[name]!.stop('SIGTERM')))).toEqual(
    rest.map(() => 0),
  );
});
