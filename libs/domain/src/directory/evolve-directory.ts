import { changed, known, type CommitContext } from '../log/decider.js';
import type { DirectoryEvent } from './events.js';
import { patched, type Patch } from './merge-patch.js';
import { EMPTY_DIRECTORY, type Directory, type Membership, type Stamped } from './records.js';

function moved<Item>(items: Item[], isIt: (item: Item) => boolean, index: number): Item[] {
  return items.filter((item) => !isIt(item)).toSpliced(index, 0, ...items.filter(isIt));
}

/** An entry that an event does not touch keeps its identity, by which readers tell what changed. */
export function evolveDirectory(
  state: Directory = EMPTY_DIRECTORY,
  event: DirectoryEvent,
  { now, actor }: CommitContext,
): Directory {
  const touch = { updatedAt: now, updatedBy: actor };
  const stamp = { createdAt: now, ...touch };
  const revised = <Entry>(
    entries: Map<string, Stamped<Entry>>,
    id: string,
    changes: Patch,
  ): Stamped<Entry> => {
    const entry = known(entries.get(id), `"${id}"`);
    return { ...patched(entry, changes), stamp: { ...entry.stamp, ...touch } };
  };

  return changed(state, (draft) => {
    const changeMembers = (team: string, change: (members: Membership[]) => Membership[]): void => {
      const members = change(known(state.teams.get(team), `team ${team}`).members);
      draft.teams.set(team, revised(state.teams, team, { members }));
    };
    switch (event.type) {
      case 'agentCreated':
        draft.agents.set(event.agent.id, { ...event.agent, stamp });
        break;
      case 'agentChanged':
        draft.agents.set(event.agent, revised(state.agents, event.agent, event.changes));
        break;
      case 'agentDeleted':
        draft.agents.delete(event.agent);
        draft.retired.add(`agent/${event.agent}`);
        break;
      case 'teamCreated':
        draft.teams.set(event.team.id, { ...event.team, stamp });
        break;
      case 'teamChanged':
        draft.teams.set(event.team, revised(state.teams, event.team, event.changes));
        break;
      case 'teamDeleted':
        draft.teams.delete(event.team);
        draft.retired.add(`team/${event.team}`);
        break;
      case 'teamMemberAdded':
        changeMembers(event.team, (members) => [...members, event.member]);
        break;
      case 'teamMemberChanged':
        changeMembers(event.team, (members) =>
          members.map((member) => (member.agent === event.agent ? patched(member, event.changes) : member)),
        );
        break;
      case 'teamMemberMoved':
        changeMembers(event.team, (members) =>
          moved(members, ({ agent }) => agent === event.agent, event.index),
        );
        break;
      case 'teamMemberRemoved':
        changeMembers(event.team, (members) => members.filter(({ agent }) => agent !== event.agent));
        break;
      case 'categoryCreated':
        draft.categories = state.categories.toSpliced(event.index, 0, event.category);
        break;
      case 'categoryRenamed':
        draft.categories = state.categories.map((category) =>
          category.id === event.category ? { ...category, name: event.name } : category,
        );
        break;
      case 'categoryMoved':
        draft.categories = moved(state.categories, ({ id }) => id === event.category, event.index);
        break;
      case 'categoryDeleted':
        draft.categories = state.categories.filter(({ id }) => id !== event.category);
        break;
      case 'repositoryCreated':
        draft.repositories.set(event.repository.id, { ...event.repository, stamp });
        break;
      case 'repositoryChanged':
        draft.repositories.set(
          event.repository,
          revised(state.repositories, event.repository, event.changes),
        );
        break;
      case 'repositoryDeleted':
        draft.repositories.delete(event.repository);
        break;
      case 'startersOffered':
        for (const starter of event.starters) draft.offered.add(starter);
        break;
      case 'creationRecorded':
        draft.creations.set(event.key, { id: event.id, notes: event.notes });
        break;
    }
  });
}
