import type { Member, Toolkit } from '../team/team.js';
import type { Environment } from '../workspace/snapshot.js';
import { memberOf, spawnChainOf } from './lookups.js';
import type { Mission, Seat } from './state.js';

export const hasToolkit = ({ toolkits }: Pick<Member, 'toolkits'>, toolkit: Toolkit): boolean =>
  toolkits?.includes(toolkit) ?? false;

/** Whether these agents' work is held to the repository's ways: its setup, its instructions and its baseline. */
export function isRepositoryWork(mission: Mission, agents: readonly string[]): boolean {
  return agents.some((agent) => hasToolkit(memberOf(mission, agent), 'repository'));
}

/** Whose work a thread does or judges. */
export function producersFor(mission: Mission, seat: Seat): string[] {
  return mission.reviews.get(seat.review ?? '')?.producers ?? spawnChainOf(mission, seat).map(({ id }) => id);
}

/** Only work on the repository pays for a setup that the user did not ask for. */
export function environmentFor(mission: Mission, agents: readonly string[]): Environment {
  const { environment, survey } = mission.spec;
  if (environment.setup !== undefined || !survey?.setup || !isRepositoryWork(mission, agents))
    return environment;
  return { ...environment, setup: survey.setup };
}
