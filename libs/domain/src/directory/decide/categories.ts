import { z } from 'zod';
import { parseInput } from '../../log/parse-input.js';
import { refuse } from '../../log/refusal.js';
import { categoryIn } from '../find-entries.js';
import { titleSchema, UNCATEGORIZED, type Category } from '../records.js';
import { checkIndex, checkNameFree, checkRoom, firstFree, slugOf, type Edit } from './edit.js';

const namedSchema = z.object({ name: titleSchema });

function changeable({ state }: Edit, idOrName: string): Category {
  const category = categoryIn(state, idOrName);
  return category.id === UNCATEGORIZED
    ? refuse(
        'conflict',
        'Uncategorized holds the teams that have no category, and always stays as it is, last.',
      )
    : category;
}

export function createCategory(edit: Edit, wanted: string): string {
  const { categories } = edit.state;
  const { name } = parseInput(namedSchema, { name: wanted });
  checkNameFree('category', categories, { name });
  checkRoom('categories', categories.length);
  const id = firstFree(slugOf(name, 'category'), (free) => categories.every((other) => other.id !== free));
  edit.emit({ type: 'categoryCreated', category: { id, name }, index: categories.length - 1 });
  return id;
}

export function renameCategory(edit: Edit, idOrName: string, wanted: string): void {
  const { id, name: old } = changeable(edit, idOrName);
  const { name } = parseInput(namedSchema, { name: wanted });
  checkNameFree('category', edit.state.categories, { id, name });
  if (name !== old) edit.emit({ type: 'categoryRenamed', category: id, name });
}

export function moveCategory(edit: Edit, idOrName: string, index: number): void {
  const { id } = changeable(edit, idOrName);
  const { categories } = edit.state;
  checkIndex(index, categories.length - 1);
  if (categories[index]?.id !== id) edit.emit({ type: 'categoryMoved', category: id, index });
}

export function deleteCategory(edit: Edit, idOrName: string): void {
  const { id } = changeable(edit, idOrName);
  for (const team of edit.state.teams.values()) {
    if (team.category === id)
      edit.emit({ type: 'teamChanged', team: team.id, changes: { category: UNCATEGORIZED } });
  }
  edit.emit({ type: 'categoryDeleted', category: id });
}
