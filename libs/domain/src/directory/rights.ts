import type { Amount } from '../budget/amount.js';
import { seatOf, spawnChainOf } from '../mission/lookups.js';
import type { Mission } from '../mission/state.js';
import { permissionFor, type Rule } from '../team/permissions.js';
import type { Member, Team } from '../team/team.js';

export const DIRECTORY_TOOLS = ['read_directory', 'change_agent', 'change_team', 'change_category'] as const;
export type DirectoryTool = (typeof DIRECTORY_TOOLS)[number];

export type Powers = Pick<Member, 'permissions' | 'tools' | 'toolkits' | 'mcpServers' | 'modes' | 'pool'> & {
  model?: string;
};

/** What an agent has where it works, and so the most that it can give. */
export interface Rights {
  /** Its own, then those of each agent above it that spawned it. */
  chain: Powers[];
  team: Pick<Team, 'safety' | 'planApproval' | 'runtime' | 'limits'>;
  budget: Amount;
  renewBudgetDaily: boolean;
  untilStopped: boolean;
}

export function rightsOf(mission: Mission, thread: string): Rights {
  const chain = spawnChainOf(mission, seatOf(mission, thread));
  const { team, budget, renewBudgetDaily, untilStopped } = mission.spec;
  return { chain, team, budget, renewBudgetDaily, untilStopped };
}

/** A wildcard grants none of these tools. Nor does a rule with a pattern, since their calls have nothing to match it. */
export function isGranted(tool: DirectoryTool, chain: readonly Rule[][]): boolean {
  const names = (rule: Rule): boolean =>
    rule.tool === tool && rule.effect !== 'deny' && rule.pattern === undefined;
  return (
    chain.every((rules) => rules.some(names)) &&
    permissionFor({ tool, risk: 'high', edits: false }, chain, 'standard') !== 'deny'
  );
}
