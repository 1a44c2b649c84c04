import { randomUUID } from 'node:crypto';
import { type ServerAddresses, type ServerName, SERVERS } from '#launcher';
import { capture } from '#programs';
import type { StartedTestContainer } from 'testcontainers';

type Testcontainers = typeof import('testcontainers');
type Started = { container: StartedTestContainer; address: string };

/** Asks Docker's own client, because loading Testcontainers into Jest takes seconds. */
export async function dockerAnswers(): Promise<boolean> {
  if (process.env.MUSTERLOG_TEST_SERVERS === 'programs') return false;
  const question = ['version', '--format', '{{.Server.Os}}'];
  const answer = await capture('docker', question, { env: process.env, timeout: 10_000 }).catch(() => '');
  return answer.trim() === 'linux';
}

const hostOf = (container: StartedTestContainer, port: number) =>
  `${container.getHost()}:${container.getMappedPort(port)}`;

const CONTAINERS: Record<ServerName, (library: Testcontainers) => Promise<Started>> = {
  async nats({ GenericContainer, Wait }) {
    const password = randomUUID();
    const settings = {
      authorization: { user: 'musterlog', password },
      jetstream: { store_dir: '/data', sync_interval: 'always' },
    };
    const container = await new GenericContainer('nats:2.10-alpine')
      .withCopyContentToContainer([{ content: JSON.stringify(settings, null, 2), target: '/etc/test.conf' }])
      .withCommand(['nats-server', '--config', '/etc/test.conf'])
      .withExposedPorts(4222)
      .withWaitStrategy(Wait.forLogMessage('Server is ready'))
      .start();
    return { container, address: `nats://musterlog:${password}@${hostOf(container, 4222)}` };
  },

  async mongodb({ GenericContainer, Wait }) {
    const becomePrimary = 'try { rs.initiate() } catch {}; quit(db.hello().isWritablePrimary ? 0 : 1)';
    const container = await new GenericContainer('mongo:8.0')
      .withCommand(['--replSet', 'musterlog', '--bind_ip_all', '--wiredTigerCacheSizeGB', '0.5'])
      .withExposedPorts(27017)
      .withWaitStrategy(Wait.forSuccessfulCommand(`mongosh --quiet --eval '${becomePrimary}'`))
      .start();
    return { container, address: `mongodb://${hostOf(container, 27017)}/musterlog?directConnection=true` };
  },

  async temporal({ GenericContainer, Wait }) {
    const container = await new GenericContainer('temporalio/temporal:1.8.3')
      .withEnvironment({ TEMPORAL_VERSION_CHECK_DISABLED: '1' })
      .withCommand([
        ...['server', 'start-dev', '--headless', '--ip', '0.0.0.0'],
        ...['--dynamic-config-value', 'frontend.enableServerVersionCheck=false'],
      ])
      .withExposedPorts(7233)
      .withWaitStrategy(Wait.forLogMessage(/Server: +\S+:\d+/))
      .start();
    return { container, address: hostOf(container, 7233) };
  },
};

/** If one fails to start, Testcontainers removes the others when the test process ends. */
export async function startContainers(which: ServerName[]) {
  const library = await import('testcontainers');
  const env: ServerAddresses = {};
  const containers = await Promise.all(
    which.map(async (name) => {
      const { container, address } = await CONTAINERS[name](library);
      env[SERVERS[name].setting] = address;
      return container;
    }),
  );
  return {
    env,
    async stop() {
      await Promise.all(containers.map((container) => container.stop()));
    },
  };
}
