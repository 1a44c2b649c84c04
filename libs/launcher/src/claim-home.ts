import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '#programs';
import { endOrphans } from './end-processes.js';
import { lockFolder, readLiveRecord, type StackRecord } from './stack-record.js';

/**
 * Becomes the only process in charge of a home, and clears away what a dead supervisor left there.
 * Waits for a stack that is on its way down, but yields to one that is starting or running.
 */
export async function claimHome(home: string): Promise<{ release: () => void } | { running: StackRecord }> {
  for (;;) {
    const release = tryLock(lockFolder(home));
    if (release) {
      await endOrphans(home);
      return { release };
    }
    const running = readLiveRecord(home);
    if (running && running.phase !== 'stopping') return { running };
    await sleep(25 + Math.random() * 100);
  }
}
