import type { Mission, Overhead, Result, Task } from '#client';
import { CROWD, describeChoice, describeStages } from './describe-protocol.js';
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
  section,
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

/** What needs a person comes first. */
const BY_URGENCY: Task['state'][] = [
  'failed',
  'blocked',
  'verifying',
  'producing',
  'cancelled',
  'pending',
  'done',
];
const SHOWN_OF_A_CROWD = 10;

/** Of a crowded stage, all but a few of the tasks that have trouble or are under way. */
function tasksLeftOut(tasks: Task[]): Task[] {
  return [...Map.groupBy(tasks, ({ stage }) => stage)]
    .filter(([stage, { length }]) => stage !== null && length > CROWD)
    .flatMap(([, crowd]) =>
      crowd
        .toSorted((a, b) => BY_URGENCY.indexOf(a.state) - BY_URGENCY.indexOf(b.state))
        .filter(
          ({ state, overridden }, index) =>
            index >= SHOWN_OF_A_CROWD || state === 'pending' || (state === 'done' && !overridden),
        ),
    );
}

function describeTasks({ id, tasks }: Mission, full: boolean): string | false {
  const leftOut = new Set(full ? [] : tasksLeftOut(tasks));
  const rows = tasks
    .filter((task) => !leftOut.has(task))
    .map((task) => [
      task.id,
      describeState(task),
      count(task.attempts, 'attempt'),
      oneLine(task.obstacle ? `${task.title}: ${task.obstacle.reason}` : task.title, 120),
    ]);
  const tally = [...Map.groupBy(leftOut, ({ state }) => state)].map(
    ([state, { length }]) => `${number(length)} ${state}`,
  );
  return section('Tasks', [
    ...(rows.length > 0 ? [table(rows)] : []),
    ...(leftOut.size > 0
      ? [`Not listed: ${tally.join(', ')}. To see all: musterlog status ${id} --full`]
      : []),
  ]);
}

export function describeRequests({ requests }: Mission): string[] {
  return requests.map(describeRequest).map(({ title, body }) => `\n${title}:\n${indent(body)}`);
}

export function describeMission(mission: Mission, full = false): string {
  const { id, status, reason, goal, protocol, criteria, deadline, result } = mission;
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
    protocol && describeChoice(protocol),
    protocol && describeStages(protocol),
    describeTasks(mission, full),
    ...describeRequests(mission),
    result && `\nResult (${VERIFICATION[result.verification]}):\n\n${result.text.trimEnd()}`,
  );
}
