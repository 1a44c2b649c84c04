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
    jetstream: {
      store_dir: folder,
      // An acknowledged event must survive a power cut.
      sync_interval: 'always',
      // By default it is a share of what is free at the start, and a log that is larger than that is not opened.
      max_file_store: 2 ** 50,
    },
  };
  writePrivately(config, JSON.stringify(settings, null, 2));
  return {
    address: `nats://musterlog:${password}@${LOOPBACK}:${port}`,
    args: ['--config', config],
    folder,
    readyText: /Server is ready/,
  };
}
