import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { LimitsInput } from '#client';
import type { Models } from '#core';
import { digest, limitChangesSchema, parseInput, Refusal } from '#domain';
import { homeFolder } from '#launcher';
import { createModels } from '#models';
import { EvalError } from '../eval-error.js';
import { selectTasks, type Submission, type Suite, type Task } from '../suite/load-suite.js';
import { PLAYER } from '../trials/player.js';
import { lineupOf, teamFor, type Lineup } from '../trials/teams.js';
import { NOTHING_SPENT, type Arm, type Trial } from '../trials/trial.js';
import { RunFolder, type RunRecord, type RunSettings } from './run-folder.js';

export interface EvalOptions {
  mode: RunSettings['mode'];
  env: NodeJS.ProcessEnv;
  out?: string;
  model?: string;
  /** For every task, in place of its own: a built-in team's name, or the content of a team file. */
  team?: string | object;
  only?: string[];
  repeats?: number;
  budgetTokens?: number;
  budgetUsd?: number;
  limits?: LimitsInput;
  timeLimitSeconds?: number;
  providerWaitSeconds?: number;
  concurrency?: number;
  /** Gives a new mission to each trial that was paid for and ended in an error. */
  retryErrors?: boolean;
}

export interface Planned {
  trial: Trial;
  task: Task;
  submission?: Submission;
  lineup: Lineup;
}

export interface Plan {
  env: NodeJS.ProcessEnv;
  folder: RunFolder;
  record: RunRecord;
  settings: RunSettings;
  models: Models;
  /** The trials that have no result yet. Those that have begun come first. */
  open: Planned[];
  finished: number;
  providerWaitSeconds: number;
  concurrency: number;
}

const OWN_STACK =
  'An evaluation runs on a stack of its own, which takes models and keys from the environment, and not from the console.';

function explained<Value>(place: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new EvalError(`${place}: ${error.message}`) : error;
  }
}

function requirePlayable({ id, review }: Task, chosen: Submission[], { resolved }: Lineup): void {
  const { worker, verifiers = [] } = review ?? {};
  const wanted = [...(worker ? [[worker, 'worker']] : []), ...verifiers.map((name) => [name, 'verifier'])];
  for (const [name = '', role = ''] of wanted) {
    if (!resolved.members.some((member) => member.id === name && member.role === role))
      throw new EvalError(`The task ${id}: review: the team "${resolved.name}" has no ${role} "${name}".`);
  }
  for (const submission of chosen) {
    const binary = [...submission.files].find(
      ([, entry]) => entry && 'content' in entry && !isUtf8(entry.content),
    );
    if (binary)
      throw new EvalError(
        `${id}/${submission.id}: a Worker cannot write ${binary[0]}. Give text, or \`document:\`.`,
      );
  }
}

function trialsOf(suite: Suite, options: EvalOptions, defaultModel: string | undefined): Planned[] {
  const { mode, team, only, repeats = 1 } = options;
  const model = mode === 'checks' ? PLAYER : options.model;
  const tasks = selectTasks(suite, only).filter(({ review }) => mode === 'tasks' || review);
  if (tasks.length === 0)
    throw new EvalError('None of these tasks has a `review`, so there is nothing to judge.');
  const cases = tasks.flatMap((task) => {
    const lineup = explained(team === undefined ? `The task ${task.id}: team` : '--team', () =>
      lineupOf({
        team: team ?? task.team,
        model,
        defaultModel: defaultModel ?? '?',
        webSearch: task.webSearch,
      }),
    );
    if (mode !== 'tasks') requirePlayable(task, task.chosen, lineup);
    const arms: { arm: Arm; submission?: Submission }[] =
      mode === 'tasks'
        ? [{ arm: 'team' }, { arm: 'solo' }]
        : task.chosen.map((submission) => ({ arm: 'review', submission }));
    return arms.map((one) => ({ ...one, task, lineup }));
  });
  // A run that is cut short then has both arms of the same tasks.
  return Array.from({ length: repeats }, (_, index) => index + 1).flatMap((repeat) =>
    cases.map(({ arm, task, submission, lineup }) => ({
      ...{ task, submission, lineup },
      trial: {
        ...{
          id: `${task.id}.${submission?.id ?? arm}.${repeat}`,
          task: task.id,
          kind: task.kind,
          arm,
          repeat,
        },
        ...{ digest: task.digest, submission: submission?.id, defect: submission?.defect },
        ...{ earlier: [], spent: NOTHING_SPENT },
      },
    })),
  );
}

function modelsUnderTest(planned: Planned[], models: Models): string[] {
  const all = planned.flatMap(({ trial, lineup }) => teamFor(trial.arm, lineup, trial.id).members);
  const names = [...new Set(all.flatMap(({ model }) => model ?? []))]
    .filter((name) => name !== PLAYER)
    .toSorted();
  if (names.includes('?'))
    throw new EvalError(
      `No model is named. Give --model or set MUSTERLOG_MODEL, and set its key. ${OWN_STACK}`,
    );
  const problem = names
    .map((name) => (name.startsWith('demo/') ? undefined : models.problemWith(name)))
    .find(Boolean);
  if (problem !== undefined) throw new EvalError(`${problem} ${OWN_STACK}`);
  return names;
}

function requireSame(folder: RunFolder, before: RunSettings, now: RunSettings): void {
  const changed = (Object.keys(now) as (keyof RunSettings)[]).find(
    (name) => !isDeepStrictEqual(before[name], now[name]),
  );
  if (changed)
    throw new EvalError(
      `The evaluation in ${folder.path} has ${changed} ${JSON.stringify(before[changed])}, and this one has ${JSON.stringify(now[changed])}. Give the same options to go on with it, or another --out.`,
    );
}

/** An error that cost nothing is always tried again. */
function takenUp(stored: Trial, retryErrors = false): Trial {
  if (stored.result?.outcome !== 'error' || (stored.spent.tokens > 0 && !retryErrors)) return stored;
  const { begun, mission, resumed, result, seconds, ...trial } = stored;
  return { ...trial, earlier: [...stored.earlier, stored.spent], spent: NOTHING_SPENT };
}

/** Works out what is left to do. It changes nothing, and calls no model. */
export async function planEval(suite: Suite, options: EvalOptions): Promise<Plan> {
  const { mode, env, team, limits = {}, timeLimitSeconds = 3600 } = options;
  explained('--limit', () => parseInput(limitChangesSchema, limits));
  const models = createModels(env);
  const planned = trialsOf(suite, options, models.defaultModel());
  const usual = mode === 'tasks' ? suite.budget : suite.reviewBudget;
  const settings: RunSettings = {
    ...{ suite: suite.name, mode, models: modelsUnderTest(planned, models), limits, timeLimitSeconds },
    team: typeof team === 'object' ? `file ${digest(8, JSON.stringify(team))}` : (team ?? null),
    budget: { tokens: options.budgetTokens ?? usual.tokens, usd: options.budgetUsd ?? usual.usd },
  };
  const name = `${suite.name}-${mode}-${digest(8, JSON.stringify(settings))}`;
  const folder = new RunFolder(options.out ?? path.join(homeFolder(env), 'evals', name));
  const before = await folder.record();
  if (before) requireSame(folder, before.settings, settings);

  const stored = await folder.trials();
  const changed = stored.find((trial) =>
    suite.tasks.some((t) => t.id === trial.task && t.digest !== trial.digest),
  );
  if (changed)
    throw new EvalError(
      `The task ${changed.task} has changed since ${folder.path} was begun. Give another --out.`,
    );
  // Its mission goes on as soon as the stack is up, and so must be attended and counted.
  const left = stored.find(
    ({ id, begun, result }) => begun && !result && !planned.some((p) => p.trial.id === id),
  );
  if (left)
    throw new EvalError(
      `The trial ${left.id} is under way in ${folder.path}. Include it, or give another --out.`,
    );
  const open = planned
    .map((one) => {
      const trial = stored.find(({ id }) => id === one.trial.id);
      return trial ? { ...one, trial: takenUp(trial, options.retryErrors) } : one;
    })
    .filter(({ trial }) => !trial.result)
    .toSorted((a, b) => Number(!a.trial.begun) - Number(!b.trial.begun));
  return {
    ...{ env, folder, settings, models, open, finished: planned.length - open.length },
    record: before ?? {
      version: 1,
      settings,
      startedAt: new Date().toISOString(),
      labels: suite.labels,
      scripted: false,
    },
    providerWaitSeconds: options.providerWaitSeconds ?? 300,
    concurrency: options.concurrency ?? 2,
  };
}
