import { formatUsd } from '../budget/amount.js';
import { tasksIn } from '../mission/lookups.js';
import { shorten } from '../mission/review-summary.js';
import type { Mission, Task } from '../mission/state.js';
import { standingOf } from '../mission/status.js';

const NAMED = 8;
const GROUPS: [string, Task['state'][]][] = [
  ['Done', ['done']],
  ['Being verified', ['verifying']],
  ['In work', ['producing']],
  ['Not begun', ['pending']],
  ['Blocked', ['blocked', 'failed']],
];

export const oneLine = (text: string, length: number): string =>
  shorten(text.replaceAll(/\s+/g, ' ').trim(), length);

/** One line that Markdown shows as it was written. Marks that could do nothing are left bare, for a terminal. */
export const quoted = (text: string, length: number): string =>
  oneLine(text, length).replaceAll(
    /[*`~]|\\(?=\p{P}|\p{S})|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\](?=\()|<(?=[a-z/])/giu,
    '\\$&',
  );

/** The goal's first line. */
export const headlineOf = ({ spec }: Mission): string => quoted(spec.goal.split('\n', 1)[0] ?? '', 200);

/** Follows the mission's name, as in "Mission 2 is running, with 1 of 3 tasks done." */
export function standingLine(mission: Mission): string {
  const { status } = standingOf(mission);
  const total = mission.tasks.size - tasksIn(mission, 'cancelled').length;
  const tasks = total > 0 ? `, with ${tasksIn(mission, 'done').length} of ${total} tasks done` : '';
  return `${status === 'failed' ? 'has' : 'is'} ${status}${tasks}.`;
}

function nameOf({ title, obstacle, state }: Task): string {
  const stuck = obstacle && (state === 'blocked' || state === 'failed');
  return quoted(title, 60) + (stuck ? ` (${quoted(obstacle.reason, 160)})` : '');
}

/** What is done, what is being verified, and what is blocked and why. It fits one chat message. */
export function progressOf(mission: Mission): string {
  const { reason } = standingOf(mission);
  const lines = GROUPS.flatMap(([label, states]) => {
    const tasks = tasksIn(mission, ...states);
    const named = tasks.slice(0, label === 'Blocked' ? 3 : NAMED).map(nameOf);
    const more = tasks.length > named.length ? `; and ${tasks.length - named.length} more` : '';
    return tasks.length > 0 ? [`${label}: ${named.join('; ')}${more}`] : [];
  });
  const review = mission.reviews.get(mission.delivery ?? '');
  if (review && !review.outcome) lines.push('The deliverable is being verified.');
  return [standingLine(mission), ...(reason === null ? [] : [quoted(reason, 400)]), ...lines].join('\n');
}

export function spendingOf({ spent, spec: { budget } }: Mission): string {
  const tokens = (count: number): string => count.toLocaleString('en');
  return `Spent: ${formatUsd(spent.microUsd)} of ${formatUsd(budget.microUsd)} at known prices, and ${tokens(spent.tokens)} of ${tokens(budget.tokens)} tokens.`;
}
