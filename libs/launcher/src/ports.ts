import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { LaunchError } from './launch-error.js';

export const LOOPBACK = '127.0.0.1';
export const DEFAULT_PORT = 7420;

const handedOut = new Set<number>();

export function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer();
    server.once('error', () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

/**
 * Picks below the range that the system gives to outgoing connections, one of which could otherwise take the port
 * while its server restarts.
 */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < 100; tries++) {
    const port = randomInt(20_000, 32_000);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (await isFree(port)) return port;
  }
  throw new LaunchError('failed', `Cannot listen on any port of ${LOOPBACK}.`);
}

/** MUSTERLOG_PORT, where 0 asks for any free port. */
export function portSetting(env: NodeJS.ProcessEnv): number | undefined {
  const text = env.MUSTERLOG_PORT?.trim();
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new LaunchError(
    'bad-setting',
    `MUSTERLOG_PORT must be from 0 to 65535, not ${JSON.stringify(text)}.`,
  );
}

export async function gatewayPort(env: NodeJS.ProcessEnv): Promise<number> {
  const wanted = portSetting(env);
  if (wanted === undefined) return (await isFree(DEFAULT_PORT)) ? DEFAULT_PORT : freePort();
  if (wanted === 0) return freePort();
  if (await isFree(wanted)) return wanted;
  throw new LaunchError('bad-setting', `Port ${wanted} (MUSTERLOG_PORT) is in use or not allowed.`);
}

const OPERATIONS_ORDER = ['gateway', 'leader', 'verifier', 'memory', 'worker'];

/** A stack's services share a host, so they take consecutive ports. Workers come last, since their number varies. */
export function operationsPort(env: NodeJS.ProcessEnv, service: string, copy: number): NodeJS.ProcessEnv {
  const first = Number(env.MUSTERLOG_OPERATIONS_PORT);
  return first ? { MUSTERLOG_OPERATIONS_PORT: String(first + OPERATIONS_ORDER.indexOf(service) + copy) } : {};
}
