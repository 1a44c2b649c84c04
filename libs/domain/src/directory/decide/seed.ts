import { builtInTeam } from '../../team/built-in-teams.js';
import { findEntry } from '../find-entries.js';
import { unstamped } from '../records.js';
import { STARTER_CATEGORIES, STARTER_TEAMS } from '../starters.js';
import { createCategory } from './categories.js';
import type { Edit } from './edit.js';
import { importAgent, importTeam } from './imports.js';
import { addMember } from './members.js';
import { replaceTeam } from './teams.js';

/** A default team from before it had specialists gets them, unless a person or an agent has changed it. */
function addSpecialists(edit: Edit): void {
  const stored = edit.state.teams.get('default');
  if (stored?.stamp.updatedBy.kind !== 'engine' || stored.members.length > 3) return;
  const { members, purpose = '', guidance = '', defaultWorker, defaultVerifiers } = builtInTeam('default');
  const coordination = { ...stored.coordination, guidance };
  replaceTeam(edit, { ...unstamped(stored), purpose, coordination, defaultWorker, defaultVerifiers });
  for (const { role, ...profile } of members.filter(({ speciality }) => speciality))
    addMember(edit, stored.id, { agent: importAgent(edit, profile, 'keepBoth').id, role });
}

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
  offer('team/default/specialists', () => addSpecialists(edit));
  if (starters.length > 0) edit.emit({ type: 'startersOffered', starters });
}
