import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/**
 * A pid names a process only together with the moment of its birth, because the system reuses pids.
 * @typedef {{ pid: number, birth: string }} ProcessIdentity
 */

/**
 * @param {number} pid
 * @returns {ProcessIdentity | undefined} Nothing if it has ended, even if no parent has collected it yet.
 */
export function identify(pid) {
  try {
    const { ended, started } = process.platform === 'linux' ? askProc(pid) : askPs(pid);
    if (ended) return undefined;
    return { pid, birth: createHash('sha256').update(started).digest('hex').slice(0, 16) };
  } catch {
    return undefined;
  }
}

export function identifySelf() {
  const self = identify(process.pid);
  if (!self) throw new Error('Cannot read the process table. Musterlog runs on Linux, macOS and WSL.');
  return self;
}

/** @param {ProcessIdentity} identity */
export function isRunning({ pid, birth }) {
  return identify(pid)?.birth === birth;
}

/** @param {number} pid */
function askProc(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  // A zombie's other threads may still hold its ports and files.
  return { ended: fields[0] === 'Z' && Number(fields[17]) <= 1, started: `${boot}${String(fields[19])}` };
}

/** @param {number} pid */
function askPs(pid) {
  const env = { LC_ALL: 'C', TZ: 'UTC' };
  const line = execFileSync('/bin/ps', ['-o', 'state=,lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env,
  });
  return { ended: line.trim().startsWith('Z'), started: line.trim().replace(/^\S+\s+/, '') };
}
