import { BUILT_IN_TEAMS } from '../team/built-in-teams.js';
import { SPECIALISED_TEAMS, type Starter } from './starter-teams.js';

export const STARTER_CATEGORIES = [
  'Engineering',
  'Growth',
  'Research',
  'Product',
  'Operations',
  'Customer Delivery',
];

const LOOKS: Partial<Record<string, { face: string; accent: string }>> = {
  lead: { face: '🧭', accent: '#6366f1' },
  worker: { face: '🛠️', accent: '#0ea5e9' },
  verifier: { face: '🔍', accent: '#10b981' },
  sceptic: { face: '🧐', accent: '#f59e0b' },
};

const SHELVING: Partial<Record<string, Pick<Starter, 'category' | 'gradient'>>> = {
  default: { gradient: { from: '#6366f1', to: '#0ea5e9' } },
  thorough: { gradient: { from: '#10b981', to: '#f59e0b' } },
  coding: { category: 'Engineering', gradient: { from: '#1d4ed8', to: '#7c3aed' } },
  research: { category: 'Research', gradient: { from: '#0369a1', to: '#059669' } },
  documents: { category: 'Operations', gradient: { from: '#be185d', to: '#0891b2' } },
};

const GENERAL_TEAMS = BUILT_IN_TEAMS.map((team) => ({
  ...team,
  id: team.name,
  name: team.name.charAt(0).toUpperCase() + team.name.slice(1),
  ...SHELVING[team.name],
  members: team.members.map((member) => ({ ...member, ...LOOKS[member.id] })),
}));

export const STARTER_TEAMS: readonly Starter[] = [...GENERAL_TEAMS, ...SPECIALISED_TEAMS];
