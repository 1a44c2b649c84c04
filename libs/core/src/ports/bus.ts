import type { Blobs } from './blobs.js';
import type { EventLog, LogFeed } from './event-log.js';
import type { Signals } from './signals.js';
import type { WorkQueue } from './work-queue.js';

export interface BusSettings {
  connection: { servers: string[]; user?: string; pass?: string; token?: string };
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
  close(): Promise<void>;
}
