import {
  directoryDecider,
  EMPTY_DIRECTORY,
  foldCommit,
  known,
  type Commit,
  type Directory,
  type DirectoryEvent,
} from '#domain';
import { keyOf } from '../collections.js';
import type { Moment } from '../projection/moment.js';
import { HEAD, SHELVES, type DirectoryHead } from './documents.js';

export function projectDirectory(moment: Moment, before: Directory = EMPTY_DIRECTORY): Directory {
  const { changes, stored } = moment;
  const after = known(
    foldCommit(directoryDecider, before, stored.commit as Commit<DirectoryEvent>),
    'a directory',
  );
  for (const shelf of SHELVES.filter((name) => before[name] !== after[name])) {
    for (const id of new Set([...before[shelf].keys(), ...after[shelf].keys()])) {
      const entry = after[shelf].get(id);
      if (entry === before[shelf].get(id)) continue;
      changes.add('directory', {
        _id: keyOf(shelf, id),
        order: moment.nextOrder(),
        shelf,
        entry: entry ?? null,
      });
    }
  }
  const head: DirectoryHead = { id: HEAD, sequence: stored.sequence, categories: after.categories };
  changes.add('directory', { _id: HEAD, order: moment.nextOrder(), shelf: HEAD, entry: head });
  return after;
}
