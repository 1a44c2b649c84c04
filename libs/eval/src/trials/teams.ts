import { builtInTeam, definitionIn, OPTIONAL_TOOLS, parseTeamFile, resolveTeam, type Team } from '#domain';
import type { MemberDefinition, TeamDefinition } from '#domain';
import { PLAYER } from './player.js';
import type { Arm } from './trial.js';

/** What these would keep could reach another trial. A team's own lessons are kept apart by its name. */
const NO_MEMORY = ['remember', 'propose_skill'].map((tool) => ({ effect: 'deny' as const, tool }));

export interface TeamChoice {
  /** A built-in team's name, or the content of a team file. */
  team: string | object;
  /** For every member, in place of its own. */
  model?: string;
  defaultModel?: string;
  webSearch: boolean;
}

/** A team as written, and with its defaults filled in. Throws a `Refusal` for a bad one. */
export interface Lineup {
  definition: TeamDefinition;
  resolved: Team;
}

export function lineupOf({ team, model, defaultModel, webSearch }: TeamChoice): Lineup {
  const written = definitionIn(parseTeamFile(typeof team === 'string' ? builtInTeam(team) : team));
  const members = written.members.map((member) => ({
    ...member,
    model: model ?? member.model,
    toolkits: member.toolkits?.filter((toolkit) => webSearch || toolkit !== 'search'),
  }));
  const resolved = resolveTeam({ ...written, members }, defaultModel);
  const { lead, defaultWorker, defaultVerifiers } = resolved;
  return {
    resolved,
    definition: { ...written, lead, defaultWorker, defaultVerifiers, members: resolved.members },
  };
}

/** It has every tool that any Worker has, and the default Worker's model and rules. Nobody verifies it. */
function soloOf({ resolved }: Lineup): TeamDefinition {
  const workers = resolved.members.filter(({ role }) => role === 'worker');
  const usual = workers.find(({ id }) => id === resolved.defaultWorker);
  const ofAny = <Item>(pick: (worker: (typeof workers)[number]) => readonly Item[] | undefined): Item[] => [
    ...new Set(workers.flatMap((worker) => pick(worker) ?? [])),
  ];
  const agent: MemberDefinition = {
    ...{ id: 'agent', role: 'leader', model: usual?.model, reasoning: usual?.reasoning },
    tools: ofAny(({ tools }) => tools ?? OPTIONAL_TOOLS),
    toolkits: ofAny(({ toolkits }) => toolkits),
    mcpServers: ofAny(({ mcpServers }) => mcpServers),
    permissions: usual?.permissions,
    modes: {
      work: workers.some(({ modes }) => modes.work),
      rag: workers.some(({ modes }) => modes.rag),
      deep: usual?.modes.deep,
    },
  };
  const { safety, limits } = resolved;
  return { name: 'solo', runtime: false, safety, limits, members: [agent] };
}

function playedOf({ definition }: Lineup): TeamDefinition {
  const isJudge = ({ id, role }: MemberDefinition) => role === 'verifier' && id !== definition.lead;
  return {
    ...definition,
    runtime: true,
    members: definition.members.map((member) => (isJudge(member) ? member : { ...member, model: PLAYER })),
  };
}

/** @param name Must be that of no other trial's team. */
export function teamFor(arm: Arm, lineup: Lineup, name: string): TeamDefinition {
  const team = arm === 'team' ? lineup.definition : (arm === 'solo' ? soloOf : playedOf)(lineup);
  return {
    ...team,
    name,
    members: team.members.map((member) => ({
      ...member,
      pool: 'default',
      permissions: [...(member.permissions ?? []), ...NO_MEMORY],
    })),
  };
}
