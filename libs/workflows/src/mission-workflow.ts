import {
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  proxyActivities,
  setHandler,
  workflowInfo,
  patched,
  proxyLocalActivities,
} from '@temporalio/workflow';
import type { LifecycleActivities, PhaseReport } from './activities.js';

/** While a mission is awake, the activity also makes good any effect that was missed. */
const WATCHDOG_MS = 60_000;
/** Keeps the history of a months-long mission short. */
const TICKS_PER_RUN = 100;

const touched = defineSignal('touched');
const phaseQuery = defineQuery<PhaseReport>('phase');

// It is retried for ever on purpose: the log may be out of reach for any length of time.
const { tick } = proxyActivities<LifecycleActivities>({
  startToCloseTimeout: '10 seconds',
  retry: { initialInterval: '500 milliseconds', maximumInterval: '5 seconds' },
});

const local = proxyLocalActivities<LifecycleActivities>({
  startToCloseTimeout: '3 seconds',
  retry: { maximumAttempts: 1 },
});

/** A local activity costs the server a third of the writes. It gets one try, since its retries would grow the history. */
function look(id: string): Promise<PhaseReport> {
  return patched('local-tick') ? local.tick(id).catch(() => tick(id)) : tick(id);
}

/**
 * Holds one mission's phase and its next alarm. The signal carries nothing and only marks the workflow
 * dirty, so the order of signals cannot matter. It never sleeps or closes while dirty.
 */
export async function mission(
  id: string,
  last: PhaseReport = { phase: 'awake', alarm: null },
): Promise<void> {
  const state = { report: last, dirty: false };
  const isDirty = (): boolean => state.dirty;
  setHandler(touched, () => {
    state.dirty = true;
  });
  setHandler(phaseQuery, () => state.report);

  for (let ticks = 0; ticks < TICKS_PER_RUN && !workflowInfo().continueAsNewSuggested; ticks += 1) {
    state.dirty = false;
    state.report = await look(id);
    if (isDirty()) continue;
    const { phase, alarm } = state.report;
    if (phase === 'ended') return;
    const waitMs = Math.min(phase === 'awake' ? WATCHDOG_MS : Infinity, (alarm ?? Infinity) - Date.now());
    await (waitMs === Infinity ? condition(isDirty) : condition(isDirty, Math.max(waitMs, 50)));
  }
  // The next run begins by reading the log, so a signal that is still pending needs no carrying over.
  await continueAsNew<typeof mission>(id, state.report);
}
