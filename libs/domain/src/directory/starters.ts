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

const GENERAL_TEAMS = BUILT_IN_TEAMS.map((team, index) => ({
  ...team,
  id: team.name,
  name: team.name.charAt(0).toUpperCase() + team.name.slice(1),
  gradient: index === 0 ? { from: '#6366f1', to: '#0ea5e9' } : { from: '#10b981', to: '#f59e0b' },
  members: team.members.map((member) => ({ ...member, ...LOOKS[member.id] })),
}));

export const STARTER_TEAMS: readonly Starter[] = [...GENERAL_TEAMS, ...SPECIALISED_TEAMS];
