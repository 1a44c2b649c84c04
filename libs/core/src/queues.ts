import type { ThreadProfile } from '#domain';

export const LEADER_QUEUE = 'leader';
export const VERIFIER_QUEUE = 'verifier';
/** Checks and merges. */
export const JOB_QUEUE = 'jobs';
/** Knowledge files to read and embed. */
export const FILE_QUEUE = 'files';
/** Messages at the front desk, for the lead or for the engine. */
export const DESK_QUEUE = 'desk';
export const WEBHOOK_QUEUE = 'webhooks';
export const workerQueue = (pool: string): string => `worker-${pool}`;

export function queueFor({ role, pool }: ThreadProfile): string {
  if (role === 'leader') return LEADER_QUEUE;
  return role === 'verifier' ? VERIFIER_QUEUE : workerQueue(pool);
}
