import type { OfType } from '../../log/decider.js';
import type { LifecycleEvent } from '../events.js';
import { memberOf, openSeat, unfinishedTasks } from '../lookups.js';
import type { Mission } from '../state.js';
import { notify } from './notify.js';

/** The newcomer takes the other's place in the team's defaults and links, and in all work that has not begun. */
function succeed(mission: Mission, old: string, next: string): void {
  const { team } = mission.spec;
  const swap = <Id extends string | undefined>(id: Id): Id | string => (id === old ? next : id);
  team.defaultWorker = swap(team.defaultWorker);
  team.defaultVerifiers = team.defaultVerifiers.map(swap);
  for (const member of team.members)
    Object.assign(member, { reportsTo: swap(member.reportsTo), trusts: swap(member.trusts) });
  const proposed = [...mission.requests.values()].flatMap((request) =>
    request.kind === 'plan' ? [request.plan.tasks, request.plan.batch?.template ?? []].flat() : [],
  );
  const waiting = unfinishedTasks(mission).filter(({ thread }) => !openSeat(mission, thread));
  for (const task of [...proposed, ...waiting, mission.protocol?.batch?.template ?? []].flat())
    Object.assign(task, { worker: swap(task.worker), verifiers: task.verifiers.map(swap) });
}

export function joinTeam(
  mission: Mission,
  { member, replaces }: OfType<LifecycleEvent, 'memberJoined'>,
): void {
  const { members } = mission.spec.team;
  mission.former = mission.former.filter(({ id }) => id !== member.id);
  if (replaces === undefined) {
    members.push({ ...member });
  } else {
    const old = memberOf(mission, replaces);
    members[members.indexOf(old)] = { ...member, reportsTo: old.reportsTo, trusts: old.trusts };
    if (replaces !== member.id) mission.former.push(old);
    mission.replaced.push(old);
    succeed(mission, replaces, member.id);
  }
  notify(mission, mission.leader, { kind: 'teamChanged' }, false);
}
