import { refuse } from '../../log/refusal.js';
import { resolveTeam } from '../../team/team.js';
import type { OnClash } from '../commands.js';
import { findEntry, findNamed } from '../find-entries.js';
import { difference } from '../merge-patch.js';
import {
  UNCATEGORIZED,
  unstamped,
  type Agent,
  type Creation,
  type Stamped,
  type StoredTeam,
} from '../records.js';
import { definitionIn, parseAgentFile, parseTeamFile } from '../team-file.js';
import { agentStem, createAgent, isFreshAgentId, replaceAgent } from './agents.js';
import { createCategory } from './categories.js';
import { firstFree, slugOf, type Edit } from './edit.js';
import { tenableDefaults } from './team-rules.js';
import { createTeam, parseTeam, replaceTeam } from './teams.js';

const clash = (what: string): never =>
  refuse(
    'conflict',
    `There is already a different ${what}. Import it as a copy, or let it replace that one.`,
  );

/** An agent that is stored already, exactly so, is shared. `others` are ids that a copy must not take. */
function takeAgent(edit: Edit, agent: Agent, onClash: OnClash, others: string[]): Creation {
  const isStoredAs = (id: string): boolean => {
    const stored = edit.state.agents.get(id);
    return stored !== undefined && !difference(unstamped(stored), { ...agent, id });
  };
  const { id } = agent;
  if (isStoredAs(id)) return { id, notes: [] };
  if (!edit.state.agents.has(id)) return { id: createAgent(edit, agent), notes: [] };
  if (onClash === 'refuse') clash(`agent with the id "${id}"`);
  if (onClash === 'replace') {
    replaceAgent(edit, agent);
    return { id, notes: [`The agent "${id}" was replaced, in every team that has it.`] };
  }
  const copy = firstFree(
    agentStem(id),
    (free) => !others.includes(free) && (isStoredAs(free) || isFreshAgentId(edit.state, free)),
  );
  if (!isStoredAs(copy)) createAgent(edit, { ...agent, id: copy });
  return { id: copy, notes: [`There is a different agent with the id "${id}", so this one is "${copy}".`] };
}

export function importAgent(edit: Edit, input: unknown, onClash: OnClash): Creation {
  const agent = parseAgentFile(input);
  const id = agent.id ?? slugOf(agent.name, '');
  // A name that gives no usable id can clash with nothing.
  return agent.id === undefined && !edit.state.agents.has(id)
    ? { id: createAgent(edit, agent), notes: [] }
    : takeAgent(edit, { ...agent, id }, onClash, []);
}

const numbered = (name: string, count: number): string => `${name.slice(0, 92).toWellFormed()} (${count})`;

/** What earlier imports have made of this name. */
function copiesOf({ state }: Edit, name: string): Stamped<StoredTeam>[] {
  const copies: Stamped<StoredTeam>[] = [];
  for (let copy; (copy = findNamed(state.teams.values(), numbered(name, copies.length + 2)));)
    copies.push(copy);
  return copies;
}

export function importTeam(edit: Edit, input: unknown, onClash: OnClash): Creation {
  const file = parseTeamFile(input);
  // Whatever a mission would refuse is refused here, in the same words.
  const { lead } = resolveTeam(definitionIn(file), 'any');
  const { version, id, name, purpose, gradient, cover, avatar, limits, missionDefaults, ...rest } = file;
  const { members, category, lead: _named, defaultWorker, defaultVerifiers, ...coordination } = rest;

  const notes: string[] = [];
  const ids = new Map(members.map((member) => [member.id, member.id]));
  for (const { role, reportsTo, trusts, inThisTeam, icon, place, ...profile } of members) {
    const taken = takeAgent(edit, { ...profile, name: profile.name ?? profile.id }, onClash, [
      ...ids.values(),
    ]);
    ids.set(profile.id, taken.id);
    notes.push(...taken.notes);
  }
  const stored = (member?: string): string | undefined => ids.get(member ?? '');
  const wanted = category?.trim() ? category : UNCATEGORIZED;
  const { categories } = edit.state;
  const shelf =
    (findNamed(categories, wanted) ?? findEntry(categories, wanted))?.id ?? createCategory(edit, wanted);
  const parsed = parseTeam(edit.state, {
    ...{ id, name, purpose, gradient, cover, avatar, coordination, limits, missionDefaults },
    category: shelf,
    lead: stored(lead),
    defaultWorker: stored(defaultWorker),
    defaultVerifiers: defaultVerifiers?.map((member) => stored(member) ?? member),
    members: members.map(({ id: member, role, reportsTo, trusts, inThisTeam, icon, place }) => ({
      ...{ agent: stored(member), role, reportsTo: stored(reportsTo), trusts: stored(trusts) },
      ...{ ...inThisTeam, icon, place },
    })),
  });
  // A file may name as a default the stand-in that a mission adds, which is no stored member.
  const team = { ...parsed, ...tenableDefaults(parsed) };

  const rival = edit.state.teams.get(team.id) ?? findNamed(edit.state.teams.values(), name);
  if (!rival) return { id: createTeam(edit, team), notes };
  const taken = findNamed(edit.state.teams.values(), name);
  const earlier = onClash === 'keepBoth' && taken ? [taken, ...copiesOf(edit, name)] : [];
  const twin = [rival, ...earlier].find(
    (other) =>
      !difference(unstamped(other), { ...team, id: other.id, name: other === rival ? name : other.name }),
  );
  if (twin)
    return { id: twin.id, notes: [...notes, `The team "${twin.name}" is stored already, exactly so.`] };
  if (onClash === 'refuse') clash(`team "${rival.name}" with the id "${rival.id}"`);
  if (onClash === 'replace') {
    replaceTeam(edit, { ...team, id: rival.id });
    return { id: rival.id, notes: [...notes, `The team "${rival.name}" was replaced.`] };
  }
  const copy = {
    ...team,
    id: undefined,
    name: taken ? numbered(name, copiesOf(edit, name).length + 2) : name,
  };
  const copyId = createTeam(edit, copy);
  const note = `There is a different team "${rival.name}", so this one is "${copy.name}", with the id "${copyId}".`;
  return { id: copyId, notes: [...notes, note] };
}
