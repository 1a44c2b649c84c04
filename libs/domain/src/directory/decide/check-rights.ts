import { refuse } from '../../log/refusal.js';
import { DEFAULT_BUDGET, type MissionSpec } from '../../mission/mission-spec.js';
import { BUILT_IN_TEAMS } from '../../team/built-in-teams.js';
import { DEFAULT_LIMITS, type Limits } from '../../team/limits.js';
import type { Rule } from '../../team/permissions.js';
import { OPTIONAL_TOOLS } from '../../team/team.js';
import { difference } from '../merge-patch.js';
import { specIn, teamFor } from '../mission-team.js';
import { unstamped, type Directory } from '../records.js';
import { DIRECTORY_TOOLS, isGranted, type Powers, type Rights } from '../rights.js';
import { isRemote } from '../../team/remote-agent.js';

const WORK_TOOLS = ['write_file', 'edit_file', 'run_command'];
const ASKS_FOR_PLANS = { never: 0, auto: 1, always: 2 };

const toolsOf = ({ tools = [...OPTIONAL_TOOLS], modes }: Powers): string[] =>
  tools.filter((tool) => modes.work || !WORK_TOOLS.includes(tool));

const holds = (rules: Rule[], { tool, pattern }: Rule, ...effects: Rule['effect'][]): boolean =>
  rules.some((rule) => rule.tool === tool && rule.pattern === pattern && effects.includes(rule.effect));

/** Rules are compared as written: to tell whether one pattern covers another would be a guess. */
function excessOf(given: Powers, own: Powers): string | undefined {
  const tool =
    toolsOf(given).find((name) => !toolsOf(own).includes(name)) ??
    DIRECTORY_TOOLS.find(
      (name) => isGranted(name, [given.permissions]) && !isGranted(name, [own.permissions]),
    );
  if (tool !== undefined) return `the tool ${tool}`;
  const toolkit = given.toolkits?.find((name) => !own.toolkits?.includes(name));
  if (toolkit !== undefined) return `the toolkit ${toolkit}`;
  const server = given.mcpServers?.find((name) => !own.mcpServers?.includes(name));
  if (server !== undefined) return `the MCP server "${server}"`;
  if (isRemote(given.model)) return `the remote agent ${String(given.model)}`;
  if (given.modes.rag && !own.modes.rag) return 'the rag mode';
  if (given.pool !== own.pool) return `the pool "${given.pool}"`;
  const allowed = given.permissions.find(
    (rule) => rule.effect === 'allow' && !holds(own.permissions, rule, 'allow'),
  );
  if (allowed) return `the rule ${JSON.stringify(allowed)}`;
  const ungranted: string[] = DIRECTORY_TOOLS.filter((name) => !isGranted(name, [given.permissions]));
  const lifted = own.permissions.find(
    (rule) =>
      rule.effect !== 'allow' &&
      !ungranted.includes(rule.tool) &&
      !holds(given.permissions, rule, rule.effect, 'deny'),
  );
  return lifted && `freedom from the rule ${JSON.stringify(lifted)}`;
}

function checkPowers(who: string, given: Powers, { chain }: Rights): void {
  const excess = chain.map((own) => excessOf(given, own)).find((found) => found !== undefined);
  if (excess !== undefined) tooMuch(who, excess);
}

const tooMuch = (who: string, what: string): never =>
  refuse(
    'forbidden',
    `Nothing was changed: ${who} would have ${what}, which you do not have. Only a person can give that.`,
  );

/** A team may keep what it could spend before, and a new one may have the defaults. */
function teamExcess(next: MissionSpec, before: MissionSpec | undefined, own: Rights): string | undefined {
  if (next.team.safety === 'standard' && own.team.safety === 'strict') return 'standard safety';
  if (!next.team.runtime && own.team.runtime) return 'its results go unverified (runtime: false)';
  if (ASKS_FOR_PLANS[next.team.planApproval] < ASKS_FOR_PLANS[own.team.planApproval])
    return `planApproval: ${next.team.planApproval}`;
  const limit = (Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]).find((name) =>
    [own.team.limits, before?.team.limits ?? DEFAULT_LIMITS].every(
      (limits) => (next.team.limits[name] ?? Infinity) > (limits[name] ?? Infinity),
    ),
  );
  if (limit !== undefined) return `a higher limit on ${limit}`;
  const commandSeconds = ({ commandTimeoutSeconds = 0 }: Limits = DEFAULT_LIMITS): number =>
    commandTimeoutSeconds;
  if (
    commandSeconds(next.team.limits) > Math.max(...[own.team.limits, before?.team.limits].map(commandSeconds))
  )
    return 'a higher limit on commandTimeoutSeconds';
  for (const unit of ['microUsd', 'tokens'] as const) {
    if (next.budget[unit] > Math.max(own.budget[unit], (before?.budget ?? DEFAULT_BUDGET)[unit]))
      return 'a larger budget';
  }
  return (['untilStopped', 'renewBudgetDaily'] as const).find(
    (flag) => next[flag] && !own[flag] && !before?.[flag],
  );
}

/** Those that changed or whose agents did, and a built-in team that has lost the stored one which stood before it. */
function teamsAffected(before: Directory, after: Directory): string[] {
  const changed = [...after.teams.values()].filter((team) => {
    const old = before.teams.get(team.id);
    return (
      !old ||
      (old !== team && difference(unstamped(old), { ...unstamped(team), category: old.category })) ||
      team.members.some(({ agent }) => before.agents.get(agent) !== after.agents.get(agent))
    );
  });
  const uncovered = BUILT_IN_TEAMS.filter(({ name }) => teamFor(before, name).id !== teamFor(after, name).id);
  return [...changed.map(({ id }) => id), ...uncovered.map(({ name }) => name)];
}

/**
 * Whatever an agent's command touches must afterwards be within that agent's own rights, whole. It is not
 * enough that nothing was added: to rewrite the instructions of a stronger agent is to use its rights.
 */
export function checkRights(before: Directory, after: Directory, rights: Rights): void {
  for (const agent of after.agents.values()) {
    if (agent !== before.agents.get(agent.id)) checkPowers(`the agent "${agent.id}"`, agent, rights);
  }
  const specOf = (directory: Directory, team: string): MissionSpec =>
    specIn(directory, { goal: '-', team }, 'any', 0);
  for (const id of teamsAffected(before, after)) {
    const [old, team] = [before.teams.get(id), after.teams.get(id)];
    if ((['cover', 'avatar'] as const).some((image) => ![undefined, old?.[image]].includes(team?.[image])))
      refuse('forbidden', "Only a person can set a team's images.");
    // As a mission would have it, with its stand-ins and the settings that are saved to it.
    const spec = specOf(after, id);
    for (const member of spec.team.members) checkPowers(`"${member.id}" in the team "${id}"`, member, rights);
    const excess = teamExcess(spec, old && specOf(before, id), rights);
    if (excess !== undefined) tooMuch(`the team "${id}"`, excess);
  }
}
