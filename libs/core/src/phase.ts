import { nextAlarm, standingOf, type Mission } from '#domain';

/** What a mission's workflow holds. */
export interface PhaseReport {
  phase: 'awake' | 'sleeping' | 'waiting' | 'ended';
  alarm: number | null;
}

export function phaseOf(mission: Mission): PhaseReport {
  const alarm = nextAlarm(mission);
  if (mission.ended) return { phase: 'ended', alarm };
  const { status } = standingOf(mission);
  if (status === 'sleeping') return { phase: 'sleeping', alarm };
  return { phase: status === 'waiting' || status === 'paused' ? 'waiting' : 'awake', alarm };
}
