import { openSeats } from './lookups.js';
import type { Mission } from './state.js';

export const DAY_MS = 86_400_000;

/** The times at which the clock alone makes something due. Undefined where nothing is set. */
export function alarmsOf(
  mission: Mission,
): Record<'deadline' | 'wake' | 'roundTimeout' | 'report' | 'renewal', number | undefined> {
  const { spec, round, sleep } = mission;
  const { roundTimeoutSeconds } = spec.team.limits;
  return {
    deadline: spec.deadline ?? undefined,
    wake: sleep?.until ?? undefined,
    roundTimeout:
      round && !round.timedOut && roundTimeoutSeconds !== null
        ? round.startedAt + roundTimeoutSeconds * 1000
        : undefined,
    report:
      spec.reportEverySeconds === null ? undefined : mission.lastReportAt + spec.reportEverySeconds * 1000,
    renewal: spec.renewBudgetDaily ? mission.budgetSince + DAY_MS : undefined,
  };
}

/** When a thread that waits for its provider will next try by itself. */
export function providerRetries(mission: Mission): number[] {
  return openSeats(mission).flatMap(({ wait }) => (wait?.kind === 'provider' ? (wait.until ?? []) : []));
}

export function nextAlarm(mission: Mission): number | null {
  if (mission.ended ?? mission.stopping) return null;
  const alarms = alarmsOf(mission);
  const live =
    mission.pausedAt === undefined
      ? [...Object.values(alarms), ...providerRetries(mission), mission.world?.scheduled[0]?.at]
      : [alarms.deadline];
  const times = live.filter((time) => time !== undefined);
  return times.length > 0 ? Math.min(...times) : null;
}
