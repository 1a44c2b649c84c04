import { openSeat } from '../lookups.js';
import type { NoticeBody } from '../notice.js';
import type { Mission } from '../state.js';

/** Queues a notice for a thread that is still open. Waking the Leader ends the mission's sleep. */
export function notify(mission: Mission, thread: string | undefined, body: NoticeBody, wakes = true): void {
  const seat = openSeat(mission, thread);
  if (!seat) return;
  seat.notices.push({ ...body, version: mission.version, wakes });
  if (!wakes) return;
  seat.wokenAt = mission.version;
  if (seat.wait?.kind !== 'approval' || body.kind === 'ruling') seat.wait = undefined;
  if (body.kind !== 'reminder' && body.kind !== 'proceed') seat.reminders = 0;
  if (thread === mission.leader) mission.sleep = undefined;
}
