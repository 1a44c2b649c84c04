import { createContext, use } from 'react';
import type { Waiting } from '../requests';
import type { Team } from '../teams';
import type { Look, Status } from '../ui';
import type { Mission } from './documents';

export interface Member extends Look {
  id: string;
  position: string;
  role: string;
  model: string | null;
  reasoning: string;
  modes: { rag: boolean; work: boolean; deep: boolean };
  problem?: string | null;
}

/** What a team's page is about: a stored team before its run, a mission of it, or a mission with no stored team. */
export interface Scene {
  team: Team | undefined;
  mission: Mission | undefined;
  waiting: Waiting | undefined;
  /** There is a mission, and it has not ended. */
  open: boolean;
  name: string;
  lead: string | undefined;
  members: Member[];
  lookOf: (agent: string) => Look;
}

export function sceneOf(team: Team | undefined, mission?: Mission, waiting?: Waiting): Scene {
  const open = mission?.endedAt === null;
  const stored =
    team?.members.map(({ agent, modelProblem, ...member }): Member => ({
      ...agent,
      ...member,
      problem: modelProblem,
    })) ?? [];
  // A mission keeps its members' settings as they were, but an agent looks the same everywhere.
  const dressed = <Seen extends Look & { id: string }>(member: Seen): Seen => {
    const { name, face, accent } = stored.find(({ id }) => id === member.id) ?? member;
    return { ...member, name, face, accent };
  };
  const members = mission?.team.members.map(dressed) ?? stored;
  const known = [...members, ...(mission?.team.former ?? [])];
  return {
    ...{ team, mission, open, members },
    waiting: waiting && { ...waiting, team: { members: waiting.team.members.map(dressed) } },
    name: team?.name ?? mission?.team.name ?? '',
    lead: open ? mission.team.lead : (team?.lead ?? mission?.team.lead),
    lookOf: (agent) => known.find(({ id }) => id === agent) ?? { name: agent },
  };
}

export const SceneContext = createContext(sceneOf(undefined));
export const useScene = (): Scene => use(SceneContext);

export const busyThreads = (mission: Mission | undefined) =>
  mission?.liveThreads.filter(({ activity }) => activity !== 'idle' && activity !== 'waiting') ?? [];

export const workingCount = (mission: Mission | undefined): number =>
  new Set(busyThreads(mission).map(({ agent }) => agent)).size;

/** Ready, Working, Done or Failed, and the task that makes it so. */
export function stateOf(mission: Mission | undefined, agent: string): { status: Status; task?: string } {
  if (!mission) return { status: 'ready' };
  const tasks = mission.tasks.nodes;
  const busy = busyThreads(mission).filter((thread) => thread.agent === agent);
  if (busy.length > 0) {
    const titles = busy.flatMap((thread) => tasks.find(({ id }) => id === thread.task)?.title ?? []);
    return {
      status: 'working',
      task:
        [...new Set(titles)].join(', ') || (busy[0]?.role === 'verifier' ? 'The deliverable' : 'The mission'),
    };
  }
  const stuck = tasks.find(
    ({ worker, state }) => worker === agent && (state === 'failed' || state === 'blocked'),
  );
  const leads = agent === mission.team.lead;
  if (stuck ?? (leads && mission.status === 'failed')) return { status: 'failed', task: stuck?.title };
  const own = tasks.filter(
    ({ worker, verifiers, state }) =>
      state !== 'cancelled' && (worker === agent || verifiers.includes(agent)),
  );
  const next = own.find(({ state }) => state !== 'done');
  const done = leads ? mission.result !== null && mission.endedAt !== null : own.length > 0 && !next;
  return { status: done ? 'done' : 'ready', task: (next ?? own.at(-1))?.title };
}
