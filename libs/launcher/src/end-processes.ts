import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning, type ProcessIdentity } from '#programs';
import { readRecord, removeRecord, TIERS } from './stack-record.js';

/** How long a process has between SIGTERM and SIGKILL. */
export const GRACE_MS = 10_000;

/** Signals a process, or with a negative number its group, unless it has just ended. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    // macOS answers EPERM for a group in which only zombies are left.
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

async function waitForEnd(target: ProcessIdentity, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (isRunning(target) && performance.now() < deadline) await sleep(25);
}

/** Ends the leader of a process group, and then what is left of its group. A reused pid is never signalled. */
export async function endProcess(target: ProcessIdentity, graceMs = GRACE_MS): Promise<void> {
  if (!isRunning(target)) return;
  sendSignal(target.pid, 'SIGTERM');
  sendSignal(target.pid, 'SIGCONT');
  await waitForEnd(target, graceMs);
  sendSignal(-target.pid, 'SIGKILL');
  await waitForEnd(target, GRACE_MS);
}

/** Ends what a dead supervisor left behind. The caller holds the home's lock. */
export async function endOrphans(home: string): Promise<void> {
  const orphans = readRecord(home)?.processes ?? [];
  for (const tier of TIERS) {
    await Promise.all(orphans.filter((orphan) => orphan.tier === tier).map((orphan) => endProcess(orphan)));
  }
  removeRecord(home);
}
