import type { MissionSummary } from '#client';

export type StateName = `TASK_STATE_${'WORKING' | 'INPUT_REQUIRED' | 'COMPLETED' | 'FAILED' | 'CANCELED'}`;

const ENDINGS: Partial<Record<MissionSummary['status'], StateName>> = {
  delivered: 'TASK_STATE_COMPLETED',
  answered: 'TASK_STATE_COMPLETED',
  failed: 'TASK_STATE_FAILED',
  stopped: 'TASK_STATE_CANCELED',
};

/** A pause, a sleep or a provider's outage asks nothing of the caller, so the task is still being worked on. */
export function stateOf(
  standing: Pick<MissionSummary, 'status'> & { waitingFor?: string | null },
): StateName {
  const asks = standing.status === 'waiting' && standing.waitingFor !== 'provider';
  return ENDINGS[standing.status] ?? (asks ? 'TASK_STATE_INPUT_REQUIRED' : 'TASK_STATE_WORKING');
}
