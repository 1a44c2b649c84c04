import { Decision, type CommitContext, type Decider } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { DirectoryCommand } from '../commands.js';
import type { DirectoryEvent } from '../events.js';
import { evolveDirectory } from '../evolve-directory.js';
import { repositoryIn, teamIn } from '../find-entries.js';
import { EMPTY_DIRECTORY, type Directory, type Creation } from '../records.js';
import { createAgent, deleteAgent, updateAgent } from './agents.js';
import { createCategory, deleteCategory, moveCategory, renameCategory } from './categories.js';
import { checkRights } from './check-rights.js';
import type { Edit } from './edit.js';
import { importAgent, importTeam } from './imports.js';
import { addMember, moveMember, placeMembers, removeMember, swapMember, updateMember } from './members.js';
import { createRepository, updateRepository } from './repositories.js';
import { seed } from './seed.js';
import { createTeam, updateTeam } from './teams.js';
import { requirePerson } from '../../log/agent-callers.js';

function carryOut(edit: Edit, command: DirectoryCommand): void {
  const made = (creation: string | Creation): void =>
    edit.emit({
      type: 'creationRecorded',
      key: command.key,
      ...(typeof creation === 'string' ? { id: creation, notes: [] } : creation),
    });
  switch (command.type) {
    case 'createAgent':
      return made(createAgent(edit, command.input));
    case 'updateAgent':
      return updateAgent(edit, command.agent, command.changes);
    case 'deleteAgent':
      return deleteAgent(edit, command.agent);
    case 'importAgent':
      return made(importAgent(edit, command.file, command.onClash ?? 'keepBoth'));
    case 'createTeam':
      return made(createTeam(edit, command.input));
    case 'updateTeam':
      return updateTeam(edit, command.team, command.changes);
    case 'deleteTeam':
      return edit.emit({ type: 'teamDeleted', team: teamIn(edit.state, command.team).id });
    case 'importTeam':
      return made(importTeam(edit, command.file, command.onClash ?? 'keepBoth'));
    case 'addMember':
      return addMember(edit, command.team, command.member);
    case 'updateMember':
      return updateMember(edit, command.team, command.agent, command.changes);
    case 'removeMember':
      return removeMember(edit, command.team, command.agent);
    case 'swapMember':
      return swapMember(edit, command.team, command.agent, command.replacement);
    case 'moveMember':
      return moveMember(edit, command.team, command.agent, command.index);
    case 'placeMembers':
      return placeMembers(edit, command.team, command.places);
    case 'createCategory':
      return made(createCategory(edit, command.name));
    case 'renameCategory':
      return renameCategory(edit, command.category, command.name);
    case 'moveCategory':
      return moveCategory(edit, command.category, command.index);
    case 'deleteCategory':
      return deleteCategory(edit, command.category);
    case 'createRepository':
      return made(createRepository(edit, command.input));
    case 'updateRepository':
      return updateRepository(edit, command.repository, command.changes);
    case 'deleteRepository':
      return edit.emit({
        type: 'repositoryDeleted',
        repository: repositoryIn(edit.state, command.repository).id,
      });
    case 'seed':
      return seed(edit);
  }
}

/** A repository opens a folder of the gateway's machine, so no agent has a say in those. */
function mayIssue(command: DirectoryCommand, { actor }: CommitContext): boolean {
  const { type, rights } = command;
  if (type === 'seed') return actor.kind === 'engine';
  // The engine gives an agent the accepted skill that it proposed.
  if (actor.kind === 'engine')
    return type === 'updateAgent' && Object.keys(command.changes).join() === 'skills';
  return (
    actor.kind === 'person' ||
    (actor.kind === 'agent' && rights !== undefined && !type.endsWith('Repository'))
  );
}

function decide(
  state: Directory = EMPTY_DIRECTORY,
  command: DirectoryCommand,
  context: CommitContext,
): DirectoryEvent[] {
  if (!mayIssue(command, context)) refuse('forbidden', 'Only a person may do this.');
  requirePerson(context.actor, 'change agents, teams and repositories');
  const edit: Edit = new Decision(state, context, evolveDirectory);
  carryOut(edit, command);
  if (command.rights) checkRights(state, edit.state, command.rights);
  return edit.events;
}

export const directoryDecider: Decider<Directory, DirectoryCommand, DirectoryEvent> = {
  decide,
  evolve: evolveDirectory,
};
