import {
  childrenOf,
  escalationOf,
  hasWork,
  openReview,
  requestsOf,
  taskOf,
  tasksIn,
  unfinishedTasks,
} from './lookups.js';
import type { Mission, Seat } from './state.js';
import { stageToPlan } from '../protocols/protocol-run.js';

function leaderHasMove(mission: Mission): boolean {
  const asking =
    requestsOf(mission, 'plan', 'question').length > 0 || escalationOf(mission, undefined) !== undefined;
  if (asking || mission.sleep) return false;
  if (tasksIn(mission, 'blocked', 'failed').some((task) => !escalationOf(mission, task.id))) return true;
  const engineBusy = mission.jobs.size > 0 || openReview(mission, mission.delivery) !== undefined;
  return !engineBusy && (unfinishedTasks(mission).length === 0 || stageToPlan(mission) !== undefined);
}

/** It has written to the Leader, who has not got to the end of its turn. */
function awaitsLeader(mission: Mission, seat: Seat): boolean {
  const leader = mission.seats.get(mission.leader ?? '');
  return (
    leader !== undefined &&
    hasWork(leader) &&
    leader.notices.some((notice) => notice.kind === 'message' && notice.message.from.thread === seat.thread)
  );
}

/** Whether the mission cannot go on until this agent does something. */
export function hasMove(mission: Mission, seat: Seat): boolean {
  if (seat.status !== 'open' || childrenOf(mission, seat.thread).length > 0) return false;
  if (seat.role === 'leader') return leaderHasMove(mission);
  if (awaitsLeader(mission, seat)) return false;
  return seat.role !== 'worker' || taskOf(mission, seat.task).state === 'producing';
}
