import { refuse } from '../log/refusal.js';
import { CODING } from './crafts/coding.js';
import { paragraphs, type Craft } from './crafts/craft.js';
import { DOCUMENTS } from './crafts/documents.js';
import { RESEARCH } from './crafts/research.js';
import type { MemberDefinition, TeamDefinition } from './team.js';

const core: TeamDefinition['members'] = [
  { id: 'lead', role: 'leader', name: 'Lead', position: 'Plans the mission and writes the deliverable' },
  { id: 'worker', role: 'worker', name: 'Worker', position: 'Does any task: code, analysis or writing' },
  { id: 'verifier', role: 'verifier', name: 'Verifier', position: 'Tests work against its criteria' },
];

const CRAFTS = [CODING, RESEARCH, DOCUMENTS];

function ledBy(
  { members, guidance }: Craft,
  lead: Omit<MemberDefinition, 'role'>,
): Pick<TeamDefinition, 'members' | 'guidance'> {
  return { guidance, members: [{ ...lead, role: 'leader' }, ...members] };
}

export const BUILT_IN_TEAMS: readonly TeamDefinition[] = [
  {
    name: 'default',
    purpose:
      'General work, with specialists for code, research and documents. Every result is verified independently.',
    defaultWorker: 'worker',
    defaultVerifiers: ['verifier'],
    guidance: paragraphs(
      "Name a specialist as a task's `worker` where the work is of one of the kinds below. Anything else goes to the default Worker.",
      ...CRAFTS.map(({ guidance }) => guidance),
    ),
    members: [...core, ...CRAFTS.flatMap(({ members }) => members)],
  },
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
  {
    name: 'coding',
    purpose:
      'Changes a repository. Its own tests are the check, three Reviewers judge each change, and the result is a patch.',
    ...ledBy(CODING, {
      id: 'coding-lead',
      name: 'Coding lead',
      face: '🧑‍💻',
      accent: '#1d4ed8',
      position: 'Plans changes to code',
    }),
    defaultWorker: 'developer',
    defaultVerifiers: ['reviewer'],
  },
  {
    name: 'research',
    purpose: 'Researches a question on the web. The engine checks every quotation against its stored source.',
    ...ledBy(RESEARCH, {
      id: 'research-lead',
      name: 'Research lead',
      face: '🗺️',
      accent: '#0369a1',
      position: 'Splits a question into angles',
    }),
    defaultWorker: 'researcher',
  },
  {
    name: 'documents',
    purpose: 'Writes reports, decks and spreadsheets as real files, with a check at each stage.',
    ...ledBy(DOCUMENTS, {
      id: 'documents-lead',
      name: 'Documents lead',
      face: '📑',
      accent: '#be185d',
      position: 'Commissions a document',
    }),
    defaultWorker: 'writer',
  },
];

export function builtInTeam(name: string): TeamDefinition {
  const names = BUILT_IN_TEAMS.map((team) => team.name).join(', ');
  return (
    BUILT_IN_TEAMS.find((team) => team.name === name) ??
    refuse('notFound', `There is no team named "${name}". The teams are: ${names}.`)
  );
}
