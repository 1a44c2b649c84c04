import { NOTHING } from '../budget/amount.js';
import type { CommitContext } from '../log/decider.js';
import { reviewOf } from '../mission/lookups.js';
import type { Mission } from '../mission/state.js';
import type { Thread } from '../thread/state.js';
import { isOpen, type MissionCopied, type ThreadCopied, describeOrigin, getsModel } from './origin.js';

function changeModel(mission: Mission, model: NonNullable<MissionCopied['model']>): void {
  const proposed = [...mission.requests.values()].flatMap((request) =>
    request.kind === 'plan' ? request.plan.specialists : [],
  );
  for (const member of [...mission.spec.team.members, ...mission.former, ...proposed])
    if (getsModel(model, member)) member.model = model.name;
}

/** A fork has a budget of its own, and the time that its original had left. */
function startAfresh(mission: Mission, asOf: number, now: number): void {
  Object.assign(mission, { spent: NOTHING, startedAt: now, budgetSince: now });
  mission.loans.clear();
  if (mission.spec.deadline !== null) mission.spec.deadline += now - asOf;
  for (const review of mission.reviews.values()) if (review.outcome) review.inherited = true;
}

export function missionCopied(mission: Mission, event: MissionCopied, { now }: CommitContext): void {
  const { origin, asOf, uncleared, model } = event;
  // A restored fork is still a fork.
  if (origin.kind === 'fork' || !mission.origin) mission.origin = origin;
  mission.planApproved = false;
  // A fork or an import is not the mission that its conversation started.
  if (origin.kind !== 'restore') {
    mission.dormant = true;
    mission.spec.conversation = undefined;
  }
  if (origin.kind === 'fork') startAfresh(mission, asOf, now);
  if (model) changeModel(mission, model);
  for (const review of uncleared) {
    reviewOf(mission, review).clearance = 'needed';
    mission.jobs.delete(review);
  }
  if (!isOpen(mission)) return;
  mission.pausedAt ??= asOf;
  mission.pauseReason = `${describeOrigin(origin)}. Resume it to go on.`;
  // After any `resume` that is still on its way to the thread.
  for (const { status, notices } of mission.seats.values())
    if (status === 'open' || status === 'retired')
      notices.push({ kind: 'pause', version: mission.version, wakes: false });
}

export function threadCopied(thread: Thread, { model, unruled }: ThreadCopied): void {
  Object.assign(thread, { paused: true, call: undefined });
  if (unruled) Object.assign(thread, { awaitingRuling: false, due: true });
  if (model === undefined) return;
  thread.profile = { ...thread.profile, model };
  // Both are what the other model's provider made of the conversation.
  Object.assign(thread, { measured: undefined, overflowed: false });
}
