import type { Command } from 'commander';
import type { LimitsInput, MissionInput, SettingsInput } from '#client';
import { UsageError } from '../failures.js';
import { teamInput } from './team-file.js';

import { futureTime, invalid, MAX_INT, repeated, seconds, text, usd, whole } from './values.js';
import { readYamlFile } from './yaml-file.js';

export interface SettingOptions {
  criterion?: string[];
  qualitySignal?: string[];
  budgetUsd?: number;
  budgetTokens?: number;
  limit?: LimitsInput;
  runFor?: number;
  endsAt?: string;
  reportEvery?: number;
}

export interface MissionOptions extends SettingOptions {
  team?: string;
  protocol?: string;
  population?: string;
  environment?: string;
  setup?: string;
  allowHost?: string[];
  check?: string[];
  protect?: string[];
  renewDaily?: boolean;
  untilStopped?: boolean;
  yes?: boolean;
  idempotencyKey?: string;
}

const count = whole(0, MAX_INT);
const span = (value: string) => (/^\d+$/.test(value) ? count(value) : seconds(value));

/** The gateway knows each one's range. */
const LIMITS: Record<keyof LimitsInput, (value: string) => number> = {
  membersAtOnce: count,
  retries: count,
  repairs: count,
  stepsPerTurn: count,
  stepTimeoutSeconds: span,
  commandTimeoutSeconds: span,
  maxRounds: count,
  roundTimeoutSeconds: span,
  idleCheckpoints: count,
  maxCases: count,
  maxSpawns: count,
  spawnDepth: count,
  maxMessages: count,
};

export function limit(pair: string, earlier: LimitsInput = {}): LimitsInput {
  const [, name = '', value = ''] = /^\s*(\w+)\s*=\s*(.*)$/.exec(pair) ?? [];
  if (!Object.hasOwn(LIMITS, name))
    invalid(`Write NAME=VALUE, where NAME is one of: ${Object.keys(LIMITS).join(', ')}.`);
  return { ...earlier, [name]: LIMITS[name as keyof LimitsInput](value) };
}

export function withKeyOption(command: Command): Command {
  return command.option('--idempotency-key <key>', 'a repeat with the same key has no second effect', text);
}

/** Adds a subcommand that changes something. */
export const change = (group: Command, usage: string, description: string): Command =>
  withKeyOption(group.command(usage)).description(description);

/** What can be set at the start and changed later. */
export function withSettingOptions(command: Command): Command {
  return command
    .option('--criterion <text>', 'what must be true of the result (repeatable)', repeated(text))
    .option('--quality-signal <text>', 'a preference that blocks nothing (repeatable)', repeated(text))
    .option('--budget-usd <usd>', 'the cap in dollars', usd)
    .option('--budget-tokens <n>', 'the cap in tokens', whole(1, 1e13))
    .option('--limit <name=value>', "one of the team's limits, such as membersAtOnce=2 (repeatable)", limit)
    .option('--run-for <time>', 'stop after this long, such as 90m or 30d', seconds)
    .option('--ends-at <date>', 'stop then, such as "2027-01-31 18:00"', futureTime)
    .option('--report-every <time>', 'report progress this often', seconds);
}

export function withMissionOptions(command: Command): Command {
  command
    .argument('<goal>', 'what you want done')
    .option('--team <name-or-file>', "a team's name, or a YAML file", text)
    .option('--protocol <name>', 'how the team must work (default: the Leader chooses)', text)
    .option('--population <file>', 'a simulated population, in YAML or JSON', text)
    .option('--environment <file>', 'a simulated environment, in YAML or JSON', text)
    .option('--setup <command>', 'prepares ignored files, such as "npm ci"', text)
    .option('--allow-host <host>', 'a host that commands may reach (repeatable)', repeated(text))
    .option('--check <command>', 'must exit 0 on the result (repeatable)', repeated(text))
    .option('--protect <glob>', 'files that no agent may change (repeatable)', repeated(text));
  return withKeyOption(withSettingOptions(command))
    .option('--renew-daily', 'the budget is for each day')
    .option('--until-stopped', 'work in cycles, with a verified result in each')
    .option('-y, --yes', 'approve plans in advance, but never risky actions');
}

export function settingsOf(options: SettingOptions): SettingsInput {
  return {
    criteria: options.criterion,
    qualitySignals: options.qualitySignal,
    budgetUsd: options.budgetUsd,
    budgetTokens: options.budgetTokens,
    limits: options.limit,
    runSeconds: options.runFor,
    endsAt: options.endsAt,
    reportEverySeconds: options.reportEvery,
  };
}

export async function missionInputOf(goal: string, options: MissionOptions): Promise<MissionInput> {
  if (goal.trim() === '') throw new UsageError('The goal is empty. Say what you want done.');
  return {
    goal,
    ...settingsOf(options),
    ...(options.team !== undefined && (await teamInput(options.team))),
    protocol: options.protocol,
    population:
      options.population && (await readYamlFile(options.population, 'population', '`segments:`')).text,
    environment:
      options.environment && (await readYamlFile(options.environment, 'environment', '`state:`')).text,
    setup: options.setup,
    allowedHosts: options.allowHost,
    checks: options.check,
    protect: options.protect,
    renewBudgetDaily: options.renewDaily,
    untilStopped: options.untilStopped,
    approvePlans: options.yes,
  };
}
