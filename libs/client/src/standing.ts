import type { PersonRequest, Plan } from './generated/objects.js';
import type { Mission } from './mission-reads.js';

/** Whether a caller that is an agent will be refused if it approves this. It may still reject it. */
export function needsPerson({ action }: Pick<PersonRequest, 'action'>): boolean {
  return action?.risk === 'high' || action?.risk === 'critical';
}

/** One line on how far a mission has got. */
export function progressOf({ status, reason, tasks }: Mission): string {
  const some = (state: string, label: string): string[] => {
    const ids = tasks.filter((task) => task.state === state).map(({ id }) => id);
    return ids.length > 0 ? [`${label}: ${ids.length > 10 ? `${ids.length} tasks` : ids.join(', ')}.`] : [];
  };
  const wanted = tasks.filter(({ state }) => state !== 'cancelled');
  const done = wanted.filter(({ state }) => state === 'done').length;
  return [
    `The mission is ${status}.`,
    ...(reason ? [reason] : []),
    ...(wanted.length > 0 ? [`${done} of ${wanted.length} tasks are done.`] : []),
    ...some('producing', 'In hand'),
    ...some('verifying', 'Being verified'),
    ...some('blocked', 'Blocked'),
  ].join(' ');
}

function planLines({ tasks, criteria, estimate }: Plan): string[] {
  return [
    ...tasks.map(({ id, title, worker }) => `- ${id} (${worker}): ${title}`),
    `Criteria: ${criteria.join('; ')}`,
    `Estimate: ${estimate.tokens} tokens${estimate.usd === null ? '' : `, $${estimate.usd.toFixed(2)}`}.`,
  ];
}

/** What is asked, with what it takes to decide. */
export function describeRequest(request: PersonRequest): string {
  const { text, plan, suggestions, action } = request;
  return [
    text,
    ...(plan ? planLines(plan) : []),
    ...(suggestions.length > 0 ? [`Suggested answers: ${suggestions.join(' | ')}`] : []),
    ...(needsPerson(request)
      ? [`Its risk is ${action?.risk ?? ''}, so a person must approve it, in Musterlog's console or CLI.`]
      : []),
  ].join('\n');
}
