import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning } from '#programs';
import { claimHome } from './claim-home.js';
import { endProcess, GRACE_MS } from './end-processes.js';
import { homeFolder } from './home.js';
import { readLiveRecord, readRecord, type StackAddress, TIERS } from './stack-record.js';

export interface StackProcess {
  name: string;
  pid: number;
}

/** The gateway of the stack that runs in this home, if one does. Waits for one that is still starting. */
export async function findStack(env = process.env): Promise<StackAddress | undefined> {
  for (;;) {
    const record = readLiveRecord(homeFolder(env));
    if (record?.phase !== 'starting') return record?.phase === 'ready' ? record.address : undefined;
    await sleep(100);
  }
}

/** The home's live processes, including any that outlived their supervisor. */
export function listProcesses(env = process.env): StackProcess[] {
  const processes = readRecord(homeFolder(env))?.processes ?? [];
  return processes.filter(isRunning).map(({ name, pid }) => ({ name, pid }));
}

/** Resolves once no process of this home is left, with whether there was any. */
export async function stopStack(env = process.env): Promise<boolean> {
  const home = homeFolder(env);
  const record = readRecord(home);
  if (!record) return false;
  const wasRunning = [record.supervisor, ...record.processes].some(isRunning);
  await endProcess(record.supervisor, (TIERS.length + 1) * GRACE_MS);
  await clearOrphans(home);
  return wasRunning;
}

export async function clearOrphans(home: string): Promise<void> {
  if (!readRecord(home)) return;
  const claim = await claimHome(home);
  if ('release' in claim) claim.release();
}
