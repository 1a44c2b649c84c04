import { parseInput } from '../../log/parse-input.js';
import { repositoryIn } from '../find-entries.js';
import { difference, patched, type Patch } from '../merge-patch.js';
import { repositorySchema, unstamped } from '../records.js';
import { checkNameFree, checkRoom, firstFree, slugOf, type Edit } from './edit.js';

export function createRepository(edit: Edit, input: Patch): string {
  const { repositories } = edit.state;
  const repository = parseInput(repositorySchema, patched({}, input));
  checkNameFree('repository', repositories.values(), repository);
  checkRoom('repositories', repositories.size);
  const id = firstFree(slugOf(repository.name, 'repository'), (free) => !repositories.has(free));
  edit.emit({ type: 'repositoryCreated', repository: { id, ...repository } });
  return id;
}

export function updateRepository(edit: Edit, idOrName: string, wanted: Patch): void {
  const { id, ...before } = unstamped(repositoryIn(edit.state, idOrName));
  const after = parseInput(repositorySchema, patched(before, wanted));
  checkNameFree('repository', edit.state.repositories.values(), { id, name: after.name });
  const changes = difference(before, after);
  if (changes) edit.emit({ type: 'repositoryChanged', repository: id, changes });
}
