import { createContext, use } from 'react';
import type { Look } from '../ui';
import type { Team } from './documents';

/** Who is at the desk, and which teams they can see. */
export interface Desk {
  me: string;
  mayWrite: boolean;
  teams: Team[];
}

export const DeskContext = createContext<Desk>({ me: '', mayWrite: false, teams: [] });
export const useDesk = (): Desk => use(DeskContext);

/** A conversation outlives its team. */
export function useTeam(id: string): { team: Team | undefined; name: string; lead: Look } {
  const team = useDesk().teams.find((one) => one.id === id);
  const lead = team?.members.find(({ isLead }) => isLead)?.agent;
  return { team, name: team?.name ?? id, lead: lead ?? { name: 'Lead' } };
}
