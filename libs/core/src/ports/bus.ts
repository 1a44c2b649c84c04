import type { Blobs } from './blobs.js';
import type { EventLog, LogFeed } from './event-log.js';
import type { LogArchive } from './log-archive.js';
import type { Signals } from './signals.js';
import type { WorkQueue } from './work-queue.js';
import type { Parking } from './parking.js';

export interface BusSettings {
  connection: {
    servers: string[];
    user?: string;
    pass?: string;
    token?: string;
    authenticator?: (nonce?: string) => { jwt: string; nkey?: string; sig?: string };
    tls?: { caFile?: string; certFile?: string; keyFile?: string };
    ignoreAuthErrorAbort?: boolean;
    pingInterval?: number;
  };
  replicas: number;
  leaseMs: number;
}

/** All that the services share. */
export interface Bus {
  log: EventLog;
  feed: LogFeed;
  queue: WorkQueue;
  signals: Signals;
  blobs: Blobs;
  archive: LogArchive;
  /** Rejects unless the log could take a commit now. */
  check(): Promise<void>;
  parking: Parking;
  /** Removes the messages, orders, blobs and parked work of a mission that has a tombstone. */
  purge(mission: string): Promise<void>;
  close(): Promise<void>;
}
