import { refuse } from '../log/refusal.js';
import type { TeamDefinition } from './team.js';

const core: TeamDefinition['members'] = [
  { id: 'lead', role: 'leader', name: 'Lead', position: 'Plans the mission and writes the deliverable' },
  { id: 'worker', role: 'worker', name: 'Worker', position: 'Does any task: code, analysis or writing' },
  { id: 'verifier', role: 'verifier', name: 'Verifier', position: 'Tests work against its criteria' },
];

export const BUILT_IN_TEAMS: readonly TeamDefinition[] = [
  { name: 'default', purpose: 'General work, with one independent Verifier for each result.', members: core },
  {
    name: 'thorough',
    purpose: 'General work, with two independent Verifiers who must both pass each result.',
    members: [
      ...core,
      {
        id: 'sceptic',
        role: 'verifier',
        name: 'Sceptic',
        position: 'Looks for what the criteria would let slip',
        instructions:
          'Another Verifier covers the main path. Spend your effort on boundaries, bad input, and ways ' +
          'in which the work could satisfy the letter of a criterion while missing its purpose.',
      },
    ],
  },
];

export function builtInTeam(name: string): TeamDefinition {
  const names = BUILT_IN_TEAMS.map((team) => team.name).join(', ');
  return (
    BUILT_IN_TEAMS.find((team) => team.name === name) ??
    refuse('notFound', `There is no team named "${name}". The teams are: ${names}.`)
  );
}
