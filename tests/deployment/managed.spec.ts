import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { temporaryHome } from '#testing';
import { makeCertificates, makeNatsAccount } from './certificates.js';
import { startMachine, type Machine, type Running } from './containers.js';
import { podsOf, SERVICES, type Pod } from './manifests.js';
import {
  clientOf,
  MISSION,
  SECRET,
  server,
  setUpMongo,
  startModel,
  startTemporal,
  TOKEN,
  untilWorkflowEnds,
} from './servers.js';
import { startTemporalCloud } from './temporal-cloud.js';

const API_KEY = 'the-temporal-key';
const NAMESPACE = 'musterlog.account';
const FILES = '/etc/musterlog/nats';

const running: Record<string, Running> = {};
let model: Awaited<ReturnType<typeof startModel>>;
let cloud: Awaited<ReturnType<typeof startTemporalCloud>>;
let machine: Machine;
let pod: (name: string, env?: object, copy?: number) => Pod;

async function start(one: Pod) {
  const started = await machine.start(one);
  for (const where of Object.values(one.probes))
    await started.until(async () => (await started.status(where)) === 200);
  return started;
}

// The overlay's own host names lead to servers on this machine, which speak nothing but TLS.
beforeAll(async () => {
  const { home, remove } = await temporaryHome();
  const names = ['nats', 'mongodb', 'temporal'].map((name) => `${name}.example.com`);
  const { ca, server: own, client } = await makeCertificates(home, names).finally(remove);
  const account = makeNatsAccount();
  model = await startModel();
  machine = await startMachine({
    ...Object.fromEntries(SERVICES.flatMap((name) => [0, 1].map((copy) => [`${name}-${copy}`, []]))),
    ...{
      nats: ['nats.example.com', 'other.example.com'],
      mongodb: ['mongodb.example.com'],
      cloud: ['temporal.example.com'],
      temporal: [],
    },
  });

  const keys = { '/tls/ca.pem': ca, '/tls/own.pem': own.cert + own.key };
  const natsSettings = {
    ...account.settings,
    listen: '0.0.0.0:4222',
    jetstream: { store_dir: '/data' },
    tls: {
      cert_file: '/tls/own.pem',
      key_file: '/tls/own.pem',
      ca_file: '/tls/ca.pem',
      verify: true,
      timeout: 30,
    },
  };
  const nats = await machine.start(
    server('nats', ['nats-server', '-c', '/nats.conf'], {
      ...keys,
      '/nats.conf': JSON.stringify(natsSettings, null, 2),
    }),
  );
  const mongod = [
    ...[
      'mongod',
      '--replSet=musterlog',
      '--bind_ip=0.0.0.0',
      '--wiredTigerCacheSizeGB=0.25',
      '--tlsMode=requireTLS',
    ],
    ...[
      '--tlsCertificateKeyFile=/tls/own.pem',
      '--tlsCAFile=/tls/ca.pem',
      '--tlsAllowConnectionsWithoutCertificates',
    ],
  ];
  const [temporal] = await Promise.all([
    startTemporal(machine, undefined, NAMESPACE),
    setUpMongo(await machine.start(server('mongodb', mongod, keys)), 'password', {
      tls: true,
      ca,
      tlsAllowInvalidHostnames: true,
    }),
    nats.until(() => nats.output().includes('Server is ready')),
  ]);
  running.temporal = temporal;
  cloud = await startTemporalCloud({
    ...{ address: machine.addressOf('cloud'), behind: `${temporal.address}:7233` },
    ...{ namespace: NAMESPACE, apiKey: API_KEY, tls: { ...own, ca } },
  });

  const secrets = {
    ...{
      MUSTERLOG_TOKEN: TOKEN,
      MUSTERLOG_SECRET: SECRET,
      TEMPORAL_API_KEY: API_KEY,
      'user.creds': account.creds,
    },
    MONGODB_URI: `mongodb://musterlog:password@mongodb.example.com/musterlog?authSource=admin&directConnection=true&tls=true&tlsCAFile=${FILES}/ca.pem`,
  };
  // What the docs say to add for a private authority, for client certificates, and for a NATS of one node.
  const podOf = await podsOf('managed', secrets, {
    ...model.env('anthropic'),
    ...{ NATS_CA: `${FILES}/ca.pem`, NATS_CERT: `${FILES}/client.pem`, NATS_KEY: `${FILES}/client.key` },
    ...{ TEMPORAL_TLS_SERVER_CA_CERT_PATH: `${FILES}/ca.pem`, MUSTERLOG_NATS_REPLICAS: '1' },
  });
  const files = {
    [`${FILES}/ca.pem`]: ca,
    [`${FILES}/client.pem`]: client.cert,
    [`${FILES}/client.key`]: client.key,
  };
  pod = (name, env, copy) => {
    const plain = podOf(name, copy);
    return { ...plain, env: { ...plain.env, ...env }, files: { ...plain.files, ...files } };
  };
  await Promise.all(SERVICES.map(async (name) => (running[name] = await start(pod(name)))));
}, 600_000);
afterAll(async () => {
  await machine.stop();
  cloud.close();
  await model.close();
});

it('delivers a mission over TLS, with a creds file and an API key', async () => {
  const client = clientOf(running.gateway!);
  const { id } = await client.missions.start(MISSION);
  expect(await client.missions.wait(id)).toMatchObject({ status: 'delivered', reason: null });
  await untilWorkflowEnds(running.temporal!, id, NAMESPACE);
  expect([...cloud.admitted]).toEqual(['key']);
  // These answers come by way of Nest's own transport.
  expect(await client.graphql('{ system { services { up } } }')).toEqual({
    system: { services: SERVICES.map(() => ({ up: true })) },
  });
});

it('reaches Temporal with a client certificate in place of the key', async () => {
  const certificate = {
    TEMPORAL_TLS_CLIENT_CERT_PATH: `${FILES}/client.pem`,
    TEMPORAL_TLS_CLIENT_KEY_PATH: `${FILES}/client.key`,
  };
  const leader = await start(pod('leader', { TEMPORAL_API_KEY: '', ...certificate }, 1));
  expect(cloud.admitted).toContain('certificate');
  expect(await leader.stop('SIGTERM')).toBe(0);
});

it.each([
  ['worker', { NATS_CA: '' }, /unable to verify|self-signed/],
  ['worker', { NATS_URL: 'tls://other.example.com' }, /does not match/],
  ['worker', { NATS_CREDS: '' }, /Authorization Violation/],
  ['worker', { NATS_CREDS: '/missing.creds' }, /NATS_CREDS: cannot read \/missing.creds/],
  ['worker', { NATS_KEY: '' }, /Set both NATS_CERT and NATS_KEY/],
  ['leader', { TEMPORAL_API_KEY: 'a-wrong-key' }, /unauthorized/],
])('the %s does not start with %j, and says why', async (name, env, why) => {
  const refused = await machine.start(pod(name, env, 1));
  expect([await refused.exitCode, refused.output()]).toEqual([1, expect.stringMatching(why)]);
});

it('never speaks plain text to a server whose address says tls://', async () => {
  const plain = await machine.start(
    server('memory-1', ['nats-server', '--addr=0.0.0.0', '--jetstream', '--store_dir=/data']),
  );
  await plain.until(() => plain.output().includes('Server is ready'));
  const none = { NATS_CA: '', NATS_CERT: '', NATS_KEY: '' };
  const refused = await machine.start(pod('worker', { ...none, NATS_URL: 'tls://memory-1' }, 1));
  expect([await refused.exitCode, refused.output()]).toEqual([1, expect.stringMatching(/tls/)]);
});
