import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import getPort from 'get-port';
import { MongoClient } from 'mongodb';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { ROOT } from '#programs';
import { startScriptedModel } from '#scripted-model';
import { startStack } from '#testing';
import { apiAt } from './api.js';

const SILENT = { info() {}, warn() {}, error() {} };

/** Every read model, by collection. The register of running projectors is none. */
export async function readModelsIn(mongo: MongoClient) {
  const names = (await mongo.db().listCollections().toArray()).map(({ name }) => name);
  const read = async (name: string) => [
    name.split('_').at(-1),
    await mongo.db().collection(name).find().sort('_id').toArray(),
  ];
  return Object.fromEntries(
    await Promise.all(names.filter((name) => !name.endsWith('projectors')).map(read)),
  );
}

/**
 * Real NATS and MongoDB, on which a test starts and kills gateways and projectors of its own. No engine runs,
 * so the log holds only what the test has sent.
 */
export async function startFront() {
  const model = await startScriptedModel({ script: () => ({ text: 'Never asked.' }) });
  const stack = await startStack({
    env: { ...model.env(), MUSTERLOG_LEASE_SECONDS: '2' },
    only: { servers: ['nats', 'mongodb'], services: [] },
  });
  const bus = await connectBus(busSettings(readSettings(stack.env)), SILENT);
  const mongo = new MongoClient(stack.env.MONGODB_URI);
  const kills = [];

  async function service(name: string, env = {}) {
    const child = fork(path.join(ROOT, 'dist/apps', name, 'src/main.js'), {
      env: { ...stack.env, MUSTERLOG_TOKEN: stack.token, ...env },
      execArgv: [],
      silent: true,
    });
    let log = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
    const exited = once(child, 'exit');
    const kill = async () => {
      child.kill('SIGKILL');
      await exited;
    };
    kills.push(kill);
    const started = await Promise.race([once(child, 'message'), exited.then(() => false)]);
    if (!started) throw new Error(`${name} did not start:\n${log}`);
    return { child, kill, log: () => log };
  }

  return {
    stack,
    bus,
    mongo,
    memory: () => service('memory'),
    async gateway() {
      const port = await getPort({ host: '127.0.0.1' });
      const running = await service('gateway', { MUSTERLOG_PORT: String(port) });
      return { ...running, ...apiAt(`http://127.0.0.1:${port}`, stack.token) };
    },
    /** The stack's supervisor starts it again. */
    async killServer(name: string) {
      process.kill((await stack.ps()).find((server) => server.name === name).pid, 'SIGKILL');
    },
    async stop() {
      await Promise.all([...kills.map((kill) => kill()), bus.close(), mongo.close(), model.close()]);
      await stack.stop();
    },
  };
}
