import path from 'node:path';
import { privateFolder } from '../home.js';
import { LOOPBACK } from '../ports.js';
import type { ServerSetup } from './server.js';

/** Temporal's single-process server has no authentication. It holds only ids and timers. */
export function temporalSetup(home: string, port: number): ServerSetup {
  const folder = privateFolder(home, 'temporal');
  return {
    address: `${LOOPBACK}:${port}`,
    args: [
      ...['server', 'start-dev', '--headless', '--ip', LOOPBACK, '--port', String(port)],
      ...['--db-filename', path.join(folder, 'temporal.db')],
      ...['--sqlite-pragma', 'journal_mode=wal', '--sqlite-pragma', 'synchronous=normal'],
      ...['--dynamic-config-value', 'history.transferProcessorMaxPollRPS=1000'],
      ...['--dynamic-config-value', 'frontend.enableServerVersionCheck=false'],
    ],
    env: { TEMPORAL_VERSION_CHECK_DISABLED: '1' },
    folder,
    readyText: /Server: +\S+:\d+/,
  };
}
