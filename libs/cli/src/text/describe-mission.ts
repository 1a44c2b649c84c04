import type { Mission, Overhead, Result, Task } from '#client';
import { describeRequest } from './describe-request.js';
import {
  count,
  describeUsage,
  dollars,
  hanging,
  indent,
  lines,
  localTime,
  number,
  oneLine,
  table,
} from './layout.js';

/** What `run`, `status` and `wait` print as JSON. */
export function missionJson({ id, status, reason, result, tasks, usage }: Mission) {
  const { modelCalls, inputTokens, outputTokens, usd } = usage;
  return {
    id,
    status,
    reason,
    deliverable: result?.text ?? null,
    tasks: tasks.map(({ id, state, attempts }) => ({ id, state, attempts })),
    usage: { modelCalls, inputTokens, outputTokens, usd },
  };
}

export const VERIFICATION: Record<Result['verification'], string> = {
  verified: 'verified',
  unverified: 'a direct answer, not verified',
  overridden: 'passed by a person, in place of a Verifier',
};

export function describeCost({ usage, budget }: Mission): string {
  const cap = `${dollars(budget.usd)} and ${count(budget.tokens, 'token')}${budget.renewsDaily ? ' a day' : ''}`;
  return `${describeUsage(usage)} (cap: ${cap})`;
}

/** Nothing, where no token was spent on it. */
export function describeOverhead({ handOff, sharing, merging, recall }: Overhead): string | undefined {
  if (handOff + sharing + merging + recall === 0) return undefined;
  return `Teamwork, in tokens: about ${number(handOff)} on hand-off, ${number(sharing)} on sharing, ${number(merging)} on merging, ${number(recall)} on recall`;
}

function describeState({ state, overridden, alternative, chosen }: Task): string {
  const approach = chosen ? ' (chosen)' : alternative === null ? '' : ' (an alternative)';
  return `${overridden ? 'done (by override)' : state}${approach}`;
}

export function describeRequests({ requests }: Mission): string[] {
  return requests.map(describeRequest).map(({ title, body }) => `\n${title}:\n${indent(body)}`);
}

export function describeMission(mission: Mission): string {
  const { id, status, reason, goal, tasks, criteria, deadline, result } = mission;
  const rows = tasks.map((task) => [
    task.id,
    describeState(task),
    count(task.attempts, 'attempt'),
    oneLine(task.obstacle ? `${task.title}: ${task.obstacle.reason}` : task.title, 120),
  ]);
  return lines(
    `Mission ${id}: ${status}${mission.untilStopped ? `, in cycle ${mission.cycle}` : ''}`,
    // A question is shown in full below.
    reason !== null &&
      !mission.requests.some(({ text, plan, action }) => !plan && !action && text === reason) &&
      hanging('Reason: ', reason),
    `Goal: ${oneLine(goal, 200)}`,
    `Cost: ${describeCost(mission)}`,
    describeOverhead(mission.overhead),
    deadline !== null && `Ends by: ${localTime(deadline)}`,
    criteria.length > 0 &&
      `Criteria:\n${indent(criteria.map(({ met, text }) => hanging(met ? '[x] ' : '[ ] ', text)).join('\n'))}`,
    rows.length > 0 && `Tasks:\n${indent(table(rows))}`,
    ...describeRequests(mission),
    result && `\nResult (${VERIFICATION[result.verification]}):\n\n${result.text.trimEnd()}`,
  );
}
