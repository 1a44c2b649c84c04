import type { ChildSpec } from '../supervisor/supervised-child.js';

/** Each server's program, and the setting that carries its address. */
export const SERVERS = {
  nats: { program: 'nats-server', setting: 'NATS_URL' },
  mongodb: { program: 'mongod', setting: 'MONGODB_URI' },
  temporal: { program: 'temporal', setting: 'TEMPORAL_ADDRESS' },
} as const;

export type ServerName = keyof typeof SERVERS;
export const SERVER_NAMES = Object.keys(SERVERS) as ServerName[];
export type ServerAddresses = Partial<Record<(typeof SERVERS)[ServerName]['setting'], string>>;

/** How to run a server for one home on one port. Credentials go in private files, never in `args`. */
export interface ServerSetup extends Pick<ChildSpec, 'args' | 'folder' | 'afterStart'> {
  address: string;
  readyText: RegExp;
  env?: NodeJS.ProcessEnv;
}
