import { refuse } from '../../log/refusal.js';
import { checkLinks } from '../../team/team.js';
import { agentIn } from '../find-entries.js';
import { DIRECTORY_BOUNDS, type Listing, type StoredTeam } from '../records.js';

type Defaults = Pick<StoredTeam, 'defaultWorker' | 'defaultVerifiers'>;

/** The team's default Worker and Verifiers, without those who can no longer be. The lead verifies nothing. */
export function tenableDefaults({ members, lead, defaultWorker, defaultVerifiers }: StoredTeam): Defaults {
  const roleOf = (id?: string): string | undefined => members.find(({ agent }) => agent === id)?.role;
  const verifiers = defaultVerifiers?.filter((id) => roleOf(id) === 'verifier' && id !== lead);
  return {
    defaultWorker: roleOf(defaultWorker) === 'worker' ? defaultWorker : undefined,
    defaultVerifiers: verifiers?.length === 0 ? undefined : verifiers,
  };
}

/** What holds for every stored team, after every command. */
export function checkTeam(directory: Listing, team: StoredTeam): void {
  const ids = team.members.map(({ agent }) => agentIn(directory, agent).id);
  if (ids.length > DIRECTORY_BOUNDS.members)
    refuse('limit', `A team can have at most ${DIRECTORY_BOUNDS.members} members.`);
  const doubled = ids.find((id, index) => ids.indexOf(id) !== index);
  if (doubled !== undefined) refuse('conflict', `"${doubled}" is a member of this team already.`);
  if (!ids.includes(team.lead)) refuse('invalid', `lead: "${team.lead}" is not a member of this team`);
  checkLinks(team.members.map((member) => ({ ...member, id: member.agent })));

  const tenable = tenableDefaults(team);
  if (tenable.defaultWorker !== team.defaultWorker)
    refuse('invalid', `defaultWorker: "${String(team.defaultWorker)}" is not a worker of this team`);
  const unfit = team.defaultVerifiers?.find((id) => !tenable.defaultVerifiers?.includes(id));
  if (unfit !== undefined)
    refuse('invalid', `defaultVerifiers: "${unfit}" is not a verifier of this team, or is its lead`);
}
