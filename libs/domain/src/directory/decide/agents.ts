import { parseInput } from '../../log/parse-input.js';
import { refuse } from '../../log/refusal.js';
import { nameSchema } from '../../team/team.js';
import { agentIn, teamsOf } from '../find-entries.js';
import { difference, patched, type Patch } from '../merge-patch.js';
import { agentSchema, unstamped, type Agent, type Directory } from '../records.js';
import { checkRoom, firstFree, slugOf, type Edit } from './edit.js';
import { removeMember } from './members.js';

const newAgentSchema = agentSchema.partial({ id: true });

/** Every numbered form of these two is an address of the engine's. */
export const agentStem = (id: string): string =>
  /^(thread|conflict)(-\d+)?$/i.test(id) ? `${id}-agent` : id;

export const isFreshAgentId = ({ agents, retired }: Directory, id: string): boolean =>
  !agents.has(id) && !retired.has(`agent/${id}`) && nameSchema.safeParse(id).success;

export function createAgent(edit: Edit, input: Patch): string {
  const { state } = edit;
  const { id: chosen, ...profile } = parseInput(newAgentSchema, patched({}, input));
  if (chosen !== undefined && state.agents.has(chosen))
    refuse('conflict', `There is already an agent with the id "${chosen}".`);
  checkRoom('agents', state.agents.size);
  const id =
    chosen ?? firstFree(agentStem(slugOf(profile.name, 'agent')), (free) => isFreshAgentId(state, free));
  edit.emit({ type: 'agentCreated', agent: { id, ...profile } });
  return id;
}

export function replaceAgent(edit: Edit, agent: Agent): void {
  const changes = difference(unstamped(agentIn(edit.state, agent.id)), agent);
  if (changes) edit.emit({ type: 'agentChanged', agent: agent.id, changes });
}

export function updateAgent(edit: Edit, id: string, changes: Patch): void {
  const agent = parseInput(agentSchema, patched(unstamped(agentIn(edit.state, id)), changes));
  if (agent.id !== id) refuse('invalid', "id: an agent's id cannot be changed");
  replaceAgent(edit, agent);
}

export function deleteAgent(edit: Edit, id: string): void {
  const { name } = agentIn(edit.state, id);
  const teams = teamsOf(edit.state, id);
  const emptied = teams.filter(({ members }) => members.length === 1).map((team) => `"${team.name}"`);
  if (emptied.length > 0) {
    refuse(
      'conflict',
      `${name} is the only member of ${emptied.join(', ')}. Add another member there, or delete the team first.`,
    );
  }
  for (const team of teams) removeMember(edit, team.id, id);
  edit.emit({ type: 'agentDeleted', agent: id });
}
