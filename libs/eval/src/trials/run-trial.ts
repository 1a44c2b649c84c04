import { hasEnded, isHeld, MusterlogError, type Mission, type MusterlogClient } from '#client';
import { digest } from '#domain';
import type { Grader } from '../grading/grader.js';
import type { Plan, Planned } from '../run/plan.js';
import { render, withFolder } from '../suite/file-sets.js';
import { attend, unlessRefused, type Stop } from './attend.js';
import { checkFault, emptyHanded, reviewResult } from './outcomes.js';
import { cueFor, PLAYED_TASK, PLAYER } from './player.js';
import { teamFor } from './teams.js';
import { total, type Result, type Spending, type Trial } from './trial.js';

export interface Bench {
  plan: Plan;
  client: MusterlogClient;
  grader: Grader;
  signal: AbortSignal;
}

/** The key is the trial's own, so a start that is sent again finds the mission that it made. */
async function start(
  { plan, client, grader, signal }: Bench,
  { trial, task, lineup }: Planned,
): Promise<string> {
  const key = `eval-${digest(16, trial.id, String(trial.earlier.length))}`;
  for (const { name, content } of await render(task.knowledge, grader.publisher)) {
    const { id, owner } = await client.knowledge.add({ start: key }, name, content, { signal });
    for await (const [file] of client.knowledge.watch(owner, [id], { signal })) {
      if (file?.status === 'failed')
        throw new MusterlogError('BAD_USER_INPUT', `${name}: ${file.problem ?? ''}`);
      if (file?.status === 'ready') break;
    }
  }
  const team = teamFor(trial.arm, lineup, key);
  const members = team.members.map((member) =>
    member.model === PLAYER ? { ...member, instructions: cueFor(trial.id) } : member,
  );
  const { budget, limits } = plan.settings;
  const input = {
    ...{ goal: task.goal, setup: task.setup, teamDefinition: { ...team, members }, approvePlans: true },
    ...{ budgetTokens: budget.tokens, budgetUsd: budget.usd },
    limits: trial.arm === 'review' ? { ...limits, retries: 0 } : limits,
  };
  const files = await render(task.files, grader.publisher);
  const { id } = await withFolder(files, (dir) =>
    client.missions.start(input, { dir: files.length > 0 ? dir : undefined, idempotencyKey: key, signal }),
  );
  return id;
}

const isJudged = ({ tasks }: Mission): boolean =>
  tasks.some(({ id, state }) => id === PLAYED_TASK && ['done', 'failed', 'blocked'].includes(state));

function follow({ plan, client: { missions }, signal }: Bench, { arm }: Trial, id: string): Promise<Stop> {
  return attend(missions, id, {
    ...{
      signal,
      timeLimitSeconds: plan.settings.timeLimitSeconds,
      providerWaitSeconds: plan.providerWaitSeconds,
    },
    isDone: arm === 'review' ? isJudged : undefined,
    // No answer mends a broken environment.
    async isFutile({ kind, task }) {
      if (kind !== 'escalation') return false;
      const reviews = await Array.fromAsync(missions.reviews(id));
      return checkFault(reviews.findLast((review) => review.task === task)) !== undefined;
    },
  });
}

async function graded(
  { client, grader, signal }: Bench,
  { task }: Planned,
  mission: Mission,
): Promise<Result> {
  const files = await client.missions.workspace(mission.id, { signal });
  const { outcome, output } = await grader.grade(task, files, mission.result?.text ?? '');
  if (outcome === 'broken') return { outcome: 'error', detail: `The grader could not run: ${output}` };
  const verified = mission.status === 'delivered';
  return { outcome: outcome === 'passed' ? 'passed' : 'wrong', detail: output, verified };
}

async function spendingOf({ client }: Bench, id: string): Promise<Spending> {
  const costs = await Array.fromAsync(client.missions.costs(id, { by: 'model' }));
  return total(
    costs
      .filter(({ key }) => key !== PLAYER)
      .map(({ usage: { modelCalls, inputTokens, outputTokens, lostTokens, usd } }) => ({
        ...{ modelCalls, usd },
        tokens: inputTokens + outputTokens + lostTokens,
      })),
  );
}

/**
 * Takes a trial from wherever it stands to its result, and stores each step.
 * @returns What is wrong with the provider, if the trial had to be left open for that.
 */
export async function runTrial(bench: Bench, planned: Planned): Promise<string | undefined> {
  const { missions } = bench.client;
  const { trial } = planned;
  const save = (change: Partial<Trial>) => bench.plan.folder.saveTrial(Object.assign(trial, change));
  const resumed = trial.begun === true;
  await save({ begun: true });
  const id = trial.mission ?? (await start(bench, planned));
  await save({ mission: id, resumed });

  if (!trial.cutShort) {
    if (resumed && isHeld(await missions.get(id))) await missions.resume(id).catch(unlessRefused);
    const stop = await follow(bench, trial, id);
    const mission = await missions.get(id);
    if (stop === 'provider' && !hasEnded(mission)) {
      await save({ spent: await spendingOf(bench, id) });
      return mission.reason ?? 'The provider does not answer.';
    }
    if (trial.arm === 'review')
      await save({
        cutShort: await reviewResult(missions, mission, stop, bench.plan.settings.mode === 'verifier'),
      });
    else if (!mission.result)
      await save({ cutShort: await emptyHanded(missions, mission, stop, 'undelivered') });
  }
  let mission = await missions.get(id);
  if (!hasEnded(mission)) {
    await missions.stop(id, { reason: 'Its trial is over.' }).catch(unlessRefused);
    for await (mission of missions.watch(id, { signal: bench.signal })) if (hasEnded(mission)) break;
  }
  const ms = Date.parse(mission.endedAt ?? '') - Date.parse(mission.startedAt);
  await save({
    result: trial.cutShort ?? (await graded(bench, planned, mission)),
    spent: await spendingOf(bench, id),
    seconds: resumed ? undefined : ms / 1000,
    cutShort: undefined,
  });
  return undefined;
}
