import { refuse } from '../log/refusal.js';
import type { Agent, Category, Listing, Membership, Repository, Stamped, StoredTeam } from './records.js';

interface Named {
  id: string;
  name: string;
}

/** Names that differ only in case, spacing or Unicode form are the same name. */
export const foldName = (name: string): string =>
  name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

export function findNamed<Entry extends Named>(entries: Iterable<Entry>, name: string): Entry | undefined {
  const folded = foldName(name);
  return [...entries].find((entry) => foldName(entry.name) === folded);
}

/** An id comes before a name. */
export function findEntry<Entry extends Named>(
  entries: Iterable<Entry>,
  idOrName: string,
): Entry | undefined {
  const all = [...entries];
  return all.find(({ id }) => id === idOrName) ?? findNamed(all, idOrName);
}

function missing(kind: string, plural: string, wanted: string, entries: Iterable<Named>): never {
  const ids = [...entries].map(({ id }) => id);
  const choice = `The ${plural} are: ${ids.slice(0, 20).join(', ')}${ids.length > 20 ? ', and more' : ''}.`;
  return refuse(
    'notFound',
    `There is no ${kind} "${wanted.slice(0, 100)}".${ids.length > 0 ? ` ${choice}` : ''}`,
  );
}

export const agentIn = ({ agents }: Listing, id: string): Stamped<Agent> =>
  agents.get(id) ?? missing('agent', 'agents', id, agents.values());

export const teamIn = ({ teams }: Listing, idOrName: string): Stamped<StoredTeam> =>
  findEntry(teams.values(), idOrName) ?? missing('team named', 'teams', idOrName, teams.values());

export const categoryIn = ({ categories }: Listing, idOrName: string): Category =>
  findEntry(categories, idOrName) ?? missing('category', 'categories', idOrName, categories);

export const repositoryIn = ({ repositories }: Listing, idOrName: string): Stamped<Repository> =>
  findEntry(repositories.values(), idOrName) ??
  missing('repository', 'repositories', idOrName, repositories.values());

export const membershipIn = (team: StoredTeam, agent: string): Membership =>
  team.members.find((member) => member.agent === agent) ??
  refuse('notFound', `"${agent.slice(0, 100)}" is not a member of the team "${team.name}".`);

export const teamsOf = ({ teams }: Listing, agent: string): Stamped<StoredTeam>[] =>
  [...teams.values()].filter(({ members }) => members.some((member) => member.agent === agent));
