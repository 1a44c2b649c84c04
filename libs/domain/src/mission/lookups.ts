import { known } from '../log/decider.js';
import type { Rule } from '../team/permissions.js';
import type { Member } from '../team/team.js';
import type { Review } from './review.js';
import type { Mission, Request, Seat, Task } from './state.js';

export const taskOf = (mission: Mission, id: string | undefined): Task =>
  known(mission.tasks.get(id ?? ''), `task ${String(id)}`);

export const seatOf = (mission: Mission, id: string | undefined): Seat =>
  known(mission.seats.get(id ?? ''), `thread ${String(id)}`);

export const reviewOf = (mission: Mission, id: string | undefined): Review =>
  known(mission.reviews.get(id ?? ''), `review ${String(id)}`);

export const memberOf = (mission: Mission, id: string): Member =>
  known(findMember(mission, id) ?? mission.former.find((member) => member.id === id), `member ${id}`);

export function findMember(mission: Mission, id: string): Member | undefined {
  return mission.spec.team.members.find((member) => member.id === id);
}

export function openSeat(mission: Mission, id: string | undefined): Seat | undefined {
  const seat = mission.seats.get(id ?? '');
  return seat?.status === 'open' ? seat : undefined;
}

export function openSeats(mission: Mission): Seat[] {
  return [...mission.seats.values()].filter((seat) => seat.status === 'open');
}

export function childrenOf(mission: Mission, thread: string): Seat[] {
  return openSeats(mission).filter((seat) => seat.parent === thread);
}

export function openReview(mission: Mission, id: string | undefined): Review | undefined {
  const review = mission.reviews.get(id ?? '');
  return review?.outcome === undefined ? review : undefined;
}

export function tasksIn(mission: Mission, ...states: Task['state'][]): Task[] {
  return [...mission.tasks.values()].filter((task) => states.includes(task.state));
}

export function unfinishedTasks(mission: Mission): Task[] {
  return tasksIn(mission, 'pending', 'producing', 'verifying', 'blocked', 'failed');
}

export function requestsOf(mission: Mission, ...kinds: Request['kind'][]): Request[] {
  return [...mission.requests.values()].filter((request) => kinds.includes(request.kind));
}

export function escalationOf(mission: Mission, task: string | undefined): Request | undefined {
  return mission.requests.values().find((request) => request.kind === 'escalation' && request.task === task);
}

/** The approval that a thread has asked for, while it is open. */
export function requestOf(mission: Mission, thread: string | undefined): Request | undefined {
  return mission.requests.values().find((request) => 'thread' in request && request.thread === thread);
}

/** It has been woken, and has not yet reported that it is through. */
export function hasWork(seat: Seat): boolean {
  return seat.status !== 'closed' && seat.wokenAt > seat.settledAt;
}

/** A thread's agent, and each agent above it. The thread has no right that one of them lacks. */
export function spawnChainOf(mission: Mission, seat: Seat): Member[] {
  const parent = mission.seats.get(seat.parent ?? '');
  return [memberOf(mission, seat.agent), ...(parent ? spawnChainOf(mission, parent) : [])];
}

export function ruleChainOf(mission: Mission, seat: Seat): Rule[][] {
  return spawnChainOf(mission, seat).map(({ permissions }) => permissions);
}

/** With the team runtime off, the lead does the work itself. */
export function worksAlone({ spec }: Mission, { role }: Pick<Seat, 'role'>): boolean {
  return role === 'leader' && !spec.team.runtime;
}

export function nextId(mission: Mission, kind: keyof Mission['minted']): string {
  return `${kind}-${mission.minted[kind] + 1}`;
}

export const loanKey = (thread: string, turn: number): string => `${thread}/${turn}`;
