import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { ROOT } from '#programs';
import { temporaryHome } from '#testing';
import { patience } from '../patience.js';
import { startMachine, type Container, type Machine, type Running } from './containers.js';
import { image, runTool, SERVICES } from './manifests.js';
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

const SERVERS = ['nats', 'mongodb', 'temporal'];
const running: Record<string, Running> = {};
let model: Awaited<ReturnType<typeof startModel>>;
let machine: Machine;
let config;

/** As Compose reads it, beside an .env file with these settings. */
async function readConfig(settings: object) {
  const { home, remove } = await temporaryHome();
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  await writeFile(path.join(home, '.env'), lines.join(''));
  const where = ['--file', path.join(ROOT, 'docker-compose.yml'), '--project-directory', home];
  return JSON.parse(
    await runTool('docker-compose', [...where, 'config', '--format', 'json']).finally(remove),
  );
}

function container(name: string): Container {
  const {
    entrypoint,
    command,
    environment,
    volumes,
    tmpfs = ['/tmp'],
    configs = [],
    security_opt = [],
  } = config.services[name];
  return {
    name,
    command: [...(entrypoint ?? []), ...command],
    env: { ...(SERVICES.includes(name) && image().env), ...environment },
    uid: image().uid,
    writable: [...volumes.map(({ target }) => target), ...tmpfs],
    files: Object.fromEntries(configs.map(({ source, target }) => [target, config.configs[source].content])),
    maskedProc: !security_opt.includes('systempaths=unconfined'),
  };
}

const health = (name: string) =>
  running[name]!.status(config.services[name].healthcheck.test.at(-1).replace('http://127.0.0.1', ''));
const healthy = (name: string) => running[name]!.until(async () => (await health(name)) === 200);

beforeAll(async () => {
  model = await startModel();
  config = await readConfig({
    ...model.env('anthropic'),
    MUSTERLOG_TOKEN: TOKEN,
    MUSTERLOG_SECRET: SECRET,
    MUSTERLOG_PORT: 8000,
  });
  machine = await startMachine(
    Object.fromEntries([...SERVERS, ...SERVICES, 'shell'].map((name) => [name, []])),
  );
  for (const name of ['nats', 'mongodb']) running[name] = await machine.start(container(name));
  running.temporal = await startTemporal(machine, container('temporal'));
  await Promise.all([healthy('nats'), setUpMongo(running.mongodb!)]);
  for (const name of SERVICES) running[name] = await machine.start(container(name));
  await Promise.all(SERVICES.map(healthy));
}, 600_000);
afterAll(async () => {
  await machine.stop();
  await model.close();
});

it('checks every container, opens only the gateway, and can run many workers', async () => {
  const { services } = await readConfig({});
  expect(Object.keys(services).sort()).toEqual([...SERVERS, ...SERVICES].sort());
  expect(Object.keys(services).filter((name) => !services[name].healthcheck)).toEqual([]);
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['gateway']);
  expect(config.services.gateway.ports).toMatchObject([
    { host_ip: '127.0.0.1', published: '8000', target: 7420 },
  ]);
  expect(SERVICES.filter((name) => container(name).env.MUSTERLOG_TOKEN)).toEqual(['gateway']);
  // A name, for the container or for its volume, would be shared by all copies.
  expect([services.worker.container_name, services.worker.volumes[0].source]).toEqual([undefined, undefined]);
  expect(image().uid).toBeGreaterThan(0);
});

it('delivers a mission whose commands run in the sandbox', async () => {
  const { missions } = clientOf(running.gateway!);
  const { id } = await missions.start(MISSION);
  expect(await missions.wait(id)).toMatchObject({ status: 'delivered', reason: null });
  await untilWorkflowEnds(running.temporal!, id);
});

it.each([
  ['works as it is set up', {}, [], undefined],
  ['needs an uncovered /proc', { maskedProc: true }, [], /mount proc/],
  ['needs user namespaces', {}, ['--disable-userns'], /namespace/],
])("a worker's sandbox %s", async (_, changes, options, problem) => {
  const ask = `console.log(await (await import('#workspace')).sandboxProblem(process.env))`;
  const command = ['node', '--input-type=module', '--eval', ask];
  const shell = await machine.start({ ...container('worker'), name: 'shell', command, ...changes }, options);
  await shell.exitCode;
  expect(/bubblewrap failed \((.*)\)\./.exec(shell.output())?.[1] ?? shell.output()).toMatch(
    problem ?? /^undefined\n$/,
  );
});

it.each([
  ['temporal', ['leader']],
  ['mongodb', ['gateway', 'memory']],
  ['nats', SERVICES],
])('while %s is away, just %j are not ready, and all are alive', async (server, needing) => {
  await running[server]!.stop('SIGKILL');
  const wanted = SERVICES.map((name) => (needing.includes(name) ? 503 : 200));
  let ready: number[] = [];
  // On a crowded machine a server that is there may miss one probe.
  for (const patient = patience(); patient() && ready.join() !== wanted.join(); await delay(250))
    ready = await Promise.all(SERVICES.map(health));
  const alive = await Promise.all(SERVICES.map((name) => running[name]!.status(':9464/livez')));
  running[server] = await (server === 'temporal'
    ? startTemporal(machine, container(server))
    : machine.start(container(server)));
  await Promise.all(SERVICES.map(healthy));
  expect(ready).toEqual(wanted);
  expect(alive).toEqual(SERVICES.map(() => 200));
});

it('drains on SIGTERM', async () => {
  expect(await Promise.all(SERVICES.map((name) => running[name]!.stop('SIGTERM')))).toEqual([0, 0, 0, 0, 0]);
});
