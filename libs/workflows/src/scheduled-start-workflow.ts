import { continueAsNew, proxyActivities, sleep, workflowInfo } from '@temporalio/workflow';
import type { LifecycleActivities } from './activities.js';

const { startScheduled, hasEnded } = proxyActivities<LifecycleActivities>({
  startToCloseTimeout: '30 seconds',
  retry: { initialInterval: '1 second', maximumInterval: '1 minute' },
});

/**
 * One firing of a schedule. It stays open as long as its mission, since Temporal's overlap rule looks at
 * this workflow. The workflow's id holds the time that it was due, and is the start's idempotency key.
 */
export async function scheduledStart(schedule: string): Promise<void> {
  const mission = await startScheduled(schedule, workflowInfo().workflowId);
  for (
    let waitMs = 500;
    mission !== null && !(await hasEnded(mission));
    waitMs = Math.min(waitMs * 1.5, 60_000)
  ) {
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof scheduledStart>(schedule);
    await sleep(Math.round(waitMs));
  }
}
