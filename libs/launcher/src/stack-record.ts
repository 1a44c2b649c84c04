import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isRunning, type ProcessIdentity } from '#programs';
import { writePrivately } from './home.js';

/** Services stop first, so that they can finish their work on the servers. */
export const TIERS = ['service', 'server'] as const;
export type Tier = (typeof TIERS)[number];

export interface RecordedProcess extends ProcessIdentity {
  name: string;
  tier: Tier;
}

export interface StackAddress {
  /** The gateway's origin. GraphQL is at `/graphql`. */
  url: string;
  token: string;
}

/** What a supervisor tells other processes about its stack. One whose supervisor has died lists the orphans. */
export interface StackRecord {
  supervisor: ProcessIdentity;
  phase: 'starting' | 'ready' | 'stopping';
  address?: StackAddress;
  processes: RecordedProcess[];
}

const recordFile = (home: string) => path.join(home, 'run/stack.json');

/** Held by whoever may write the record. */
export const lockFolder = (home: string) => path.join(home, 'run/lock');

export function readRecord(home: string): StackRecord | undefined {
  try {
    return JSON.parse(readFileSync(recordFile(home), 'utf8')) as StackRecord;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export function readLiveRecord(home: string): StackRecord | undefined {
  const record = readRecord(home);
  return record && isRunning(record.supervisor) ? record : undefined;
}

export function writeRecord(home: string, record: StackRecord): void {
  writePrivately(recordFile(home), JSON.stringify(record));
}

export function removeRecord(home: string): void {
  rmSync(recordFile(home), { force: true });
}
