import type { PhaseReport } from '#core';

export type { PhaseReport };

export interface LifecycleActivities {
  /** Reads the log, does what is due, and says what comes next. */
  tick: (mission: string) => Promise<PhaseReport>;
  /** Gives the mission's id, or null where the schedule is gone. The same key starts only one. */
  startScheduled: (schedule: string, key: string) => Promise<string | null>;
  hasEnded: (mission: string) => Promise<boolean>;
}
