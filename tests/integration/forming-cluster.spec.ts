import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { execa } from 'execa';
import { connectBus } from '#event-log';
import { freePort } from '#launcher';
import { busSettings, readSettings } from '#platform';
import { programsNamed, providePrograms } from '#programs';
import { temporaryHome } from '#testing';
import { eventually } from '../e2e/rig/rig.js';

const LATE_MS = 6000;

it("waits for a new cluster's last node, and then makes the log on all three", async () => {
  const { home, env: clean, remove } = await temporaryHome();
  const env = await providePrograms(programsNamed(['nats-server']), clean);
  const nodes = await Promise.all(
    ['a', 'b', 'c'].map(async (name) => ({ name, port: await freePort(), route: await freePort() })),
  );
  const routeTo = ({ route }) => `nats://127.0.0.1:${route}`;
  const running = [];
  function start(node) {
    const args = [
      ...['--name', node.name, '--addr', '127.0.0.1', '--port', String(node.port)],
      ...['--jetstream', '--store_dir', path.join(home, node.name)],
      ...['--cluster_name', 'test', '--cluster', routeTo(node), '--routes', nodes.map(routeTo).join()],
    ];
    running.push(execa('nats-server', args, { env, reject: false }));
  }

  nodes.slice(0, 2).forEach(start);
  const NATS_URL = `nats://127.0.0.1:${nodes[0].port}`;
  let connection;
  try {
    connection = await eventually('a node', () => connect({ servers: NATS_URL }));
    await eventually('a leader', () => jetstreamManager(connection, { timeout: 1000 }));
    const settings = busSettings(readSettings({ NATS_URL, MUSTERLOG_NATS_REPLICAS: '3' }));
    const connecting = connectBus(settings, console);
    await Promise.race([connecting, delay(LATE_MS)]);
    start(nodes[2]);
    await (await connecting).close();

    const { streams } = await jetstreamManager(connection);
    const { cluster } = await eventually('the log', () => streams.info('MUSTERLOG_LOG'));
    expect([cluster.leader, ...cluster.replicas.map(({ name }) => name)].sort()).toEqual(['a', 'b', 'c']);
  } finally {
    await connection?.close();
    for (const node of running) node.kill('SIGKILL');
    await Promise.all(running);
    await remove();
  }
});
