import { findEntry } from '../find-entries.js';
import { STARTER_CATEGORIES, STARTER_TEAMS } from '../starters.js';
import { createCategory } from './categories.js';
import type { Edit } from './edit.js';
import { importTeam } from './imports.js';

/** Each starter is added once, so one that was deleted stays away, and one that a release adds still arrives. */
export function seed(edit: Edit): void {
  const starters: string[] = [];
  const offer = (starter: string, add: () => unknown): void => {
    if (edit.state.offered.has(starter)) return;
    add();
    starters.push(starter);
  };
  for (const name of STARTER_CATEGORIES)
    offer(`category/${name}`, () => findEntry(edit.state.categories, name) ?? createCategory(edit, name));
  for (const team of STARTER_TEAMS) offer(`team/${team.id}`, () => importTeam(edit, team, 'keepBoth'));
  if (starters.length > 0) edit.emit({ type: 'startersOffered', starters });
}
