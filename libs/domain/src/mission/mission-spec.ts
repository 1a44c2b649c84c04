import { z } from 'zod';
import type { Amount } from '../budget/amount.js';
import type { Survey } from '../coding/index.js';
import { parseInput } from '../log/parse-input.js';
import { builtInTeam } from '../team/built-in-teams.js';
import { BOUNDS, limitChangesSchema } from '../team/limits.js';
import type { OutsideTool } from '../team/outside-tool.js';
import { resolveTeam, type Team } from '../team/team.js';
import { EMPTY_SNAPSHOT, type Environment, type SnapshotId } from '../workspace/snapshot.js';
import { checkCommand, criterionText } from './plan.js';
import { refuse } from '../log/refusal.js';
import { protocolNameSchema, type Protocol } from '../protocols/protocol.js';
import { populationSchema, worldSchema, type Population, type WorldDefinition } from '../simulated/index.js';

/** What a mission starts from, with every default filled in. */
export interface MissionSpec {
  goal: string;
  team: Team;
  /** The stored team that `team` was taken from, if it was. */
  teamId?: string;
  /** The conversation at the front desk that started it, and hears its news. */
  conversation?: string;
  criteria: string[];
  /** Preferences that agents are told, and that block nothing. */
  qualitySignals: string[];
  checks: string[];
  /** Globs of files that no submission may change. */
  protect: string[];
  snapshot: SnapshotId;
  environment: Environment;
  /** What the files say about how to work on them, where a member has the `repository` toolkit. */
  survey?: Survey;
  /** The stack ran commands with no sandbox when the survey was made. */
  unsandboxed?: boolean;
  /** The tools of its members' MCP servers. */
  outsideTools?: OutsideTool[];
  /** Why a mission that a schedule started has none of those tools. */
  outsideProblem?: string;
  /** Why those of its members who search the web cannot. */
  searchProblem?: string;
  /** The protocol that the user has chosen, and the users' own protocols as they were at the start. */
  protocol?: string;
  protocols?: Protocol[];
  population?: Population;
  /** The simulated environment as it began. */
  world?: WorldDefinition;
  budget: Amount;
  renewBudgetDaily: boolean;
  /** The person approved every plan in advance. */
  approvePlans: boolean;
  /** It runs in cycles, and publishes a verified result in each. */
  untilStopped: boolean;
  deadline: number | null;
  reportEverySeconds: number | null;
}

export const DEFAULT_BUDGET: Amount = { microUsd: 5_000_000, tokens: 5_000_000 };

const seconds = z
  .number()
  .int()
  .min(1)
  .max(3660 * 86_400);

/** What a person may set at the start and change later. */
export const settingsSchema = z.object({
  criteria: z.array(criterionText).max(BOUNDS.criteria).optional(),
  qualitySignals: z.array(z.string().trim().min(1).max(2000)).max(BOUNDS.criteria).optional(),
  budgetUsd: z.number().positive().max(1e6).optional(),
  budgetTokens: z.number().int().positive().max(1e13).optional(),
  limits: limitChangesSchema.optional(),
  /** Counted from now. */
  runSeconds: seconds.optional(),
  endsAt: z.iso.datetime({ offset: true, error: 'write it as 2027-01-31T18:00:00Z' }).optional(),
  reportEverySeconds: seconds.optional(),
});
export type MissionSettings = z.infer<typeof settingsSchema>;

const requestSchema = settingsSchema.extend({
  goal: z
    .string()
    .trim()
    .min(1, 'the goal is empty; say what you want done')
    .max(100_000, 'the goal is longer than 100,000 characters; put the material in the workspace instead'),
  /** A built-in team's name, or a team's definition. */
  team: z.unknown().optional(),
  checks: z.array(checkCommand).max(20).default([]),
  protect: z.array(z.string().trim().min(1).max(500)).max(100).default([]),
  snapshot: z.string().default(EMPTY_SNAPSHOT),
  setup: checkCommand.optional(),
  allowedHosts: z
    .array(
      z.string().regex(/^(\*\.)?[\w.-]{1,253}$/, 'give a host name, such as example.com or *.example.com'),
    )
    .max(100)
    .default([]),
  protocol: protocolNameSchema.optional(),
  population: populationSchema.optional(),
  environment: worldSchema.optional(),
  renewBudgetDaily: z.boolean().default(false),
  approvePlans: z.boolean().default(false),
  untilStopped: z.boolean().default(false),
});
export type MissionRequest = z.input<typeof requestSchema>;

/** A setting that is named with no value is left as it is. */
export function definedOnly<Settings extends object>(settings: Settings): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(settings).filter(([, value]) => value !== undefined),
  ) as Partial<Settings>;
}

export function budgetOf({ budgetUsd, budgetTokens }: MissionSettings, otherwise: Amount): Amount {
  return {
    microUsd: budgetUsd === undefined ? otherwise.microUsd : Math.round(budgetUsd * 1e6),
    tokens: budgetTokens ?? otherwise.tokens,
  };
}

/** The earlier of the run time and the end date. */
export function deadlineOf({ runSeconds, endsAt }: MissionSettings, now: number): number | undefined {
  const times = [
    ...(runSeconds === undefined ? [] : [now + runSeconds * 1000]),
    ...(endsAt === undefined ? [] : [Date.parse(endsAt)]),
  ];
  return times.length > 0 ? Math.min(...times) : undefined;
}

export function specOf(input: MissionRequest, defaultModel: string | undefined, now: number): MissionSpec {
  const request = parseInput(requestSchema, input);
  const named = request.team ?? 'default';
  const team = resolveTeam(typeof named === 'string' ? builtInTeam(named) : named, defaultModel);
  if (request.protocol !== undefined && !team.runtime)
    refuse('invalid', 'protocol: the lead of this team works alone, and makes no plan');
  return {
    goal: request.goal,
    team: { ...team, limits: { ...team.limits, ...definedOnly(request.limits ?? {}) } },
    criteria: [...new Set(request.criteria)],
    qualitySignals: request.qualitySignals ?? [],
    checks: request.checks,
    protect: request.protect,
    snapshot: request.snapshot,
    environment: { setup: request.setup, allowedHosts: request.allowedHosts },
    protocol: request.protocol,
    population: request.population,
    world: request.environment,
    budget: budgetOf(request, DEFAULT_BUDGET),
    renewBudgetDaily: request.renewBudgetDaily,
    approvePlans: request.approvePlans,
    untilStopped: request.untilStopped,
    deadline: deadlineOf(request, now) ?? null,
    reportEverySeconds: request.reportEverySeconds ?? null,
  };
}
