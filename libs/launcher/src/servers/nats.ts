import path from 'node:path';
import { privateFolder, secret, writePrivately } from '../home.js';
import { LOOPBACK } from '../ports.js';
import type { ServerSetup } from './server.js';

export function natsSetup(home: string, port: number): ServerSetup {
  const folder = privateFolder(home, 'nats');
  const password = secret(home, 'nats-password').value;
  const config = path.join(home, 'run/nats.conf');
  const settings = {
    listen: `${LOOPBACK}:${port}`,
    authorization: { user: 'musterlog', password, timeout: 10 },
    // An acknowledged event must survive a power cut.
    jetstream: { store_dir: folder, sync_interval: 'always' },
  };
  writePrivately(config, JSON.stringify(settings, null, 2));
  return {
    address: `nats://musterlog:${password}@${LOOPBACK}:${port}`,
    args: ['--config', config],
    folder,
    readyText: /Server is ready/,
  };
}
