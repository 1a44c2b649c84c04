import { formatUsd } from '../budget/amount.js';

import { openSeats, tasksIn } from '../mission/lookups.js';
import type { Plan } from '../mission/plan.js';
import type { Mission, Request } from '../mission/state.js';
import { standingOf } from '../mission/status.js';
import { headlineOf, oneLine, progressOf, spendingOf, quoted } from './progress.js';

export type ChoiceAction =
  | { type: 'approve' | 'reject' | 'revise' | 'resume' | 'stop' }
  | { type: 'answer'; text: string }
  | { type: 'budget'; budgetUsd?: number; budgetTokens?: number };

export interface Choice {
  id: string;
  label: string;
  action: ChoiceAction;
}

/** Something that a person should hear of. */
export interface News {
  /** The same for as long as it is the same news. For a request, its id. */
  key: string;
  /** A `reply` is the Leader's answer to a person. */
  kind: 'started' | 'progress' | 'stuck' | 'decision' | 'reply' | 'result';
  /** Follows the mission's name. */
  text: string;
  request?: string;
  /** Present, if empty, on all that waits for a person. */
  choices?: Choice[];
  /** The files of a result. `more` counts those that are not listed. */
  output?: { snapshot: string; paths: string[]; more: number };
}

const choice = (type: 'approve' | 'reject' | 'revise' | 'resume' | 'stop', label: string): Choice => ({
  id: type,
  label,
  action: { type },
});
const STOP = choice('stop', 'Stop the mission');
const PLANNED_TASKS = 30;

function describePlan({ tasks, batch, protocol, specialists, estimate }: Plan): string {
  const listed = tasks
    .slice(0, PLANNED_TASKS)
    .map(({ title, worker }, index) => `${index + 1}. ${quoted(title, 200)} (${worker})`);
  return [
    protocol && `Protocol: ${protocol.definition.name}`,
    // With no empty line after it, Markdown takes the next line for a part of the last task.
    listed.length > 0 && `${listed.join('\n')}\n`,

    tasks.length > listed.length && `And ${tasks.length - listed.length} more tasks.`,
    batch && `A batch of ${batch.cases.length} cases.`,
    specialists.length > 0 && `New specialists: ${specialists.map(({ id }) => id).join(', ')}`,
    `A rough guess of the cost: ${estimate.microUsd === null ? `${estimate.tokens.toLocaleString('en')} tokens` : formatUsd(estimate.microUsd)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** A fence that the text cannot close, so that a person reads exactly what they approve. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  const visible = text.replaceAll(
    /\p{Cf}/gu,
    (hidden) => `\\u{${(hidden.codePointAt(0) ?? 0).toString(16)}}`,
  );
  return `${fence}\n${visible}\n${fence}`;
}

function askFor(request: Request): Pick<News, 'text' | 'choices'> {
  const [approve, reject] = [choice('approve', 'Approve'), choice('reject', 'Reject')];
  switch (request.kind) {
    case 'plan':
      return {
        text: `has a plan for you to approve.\n\n${describePlan(request.plan)}`,
        choices: [approve, choice('revise', 'Revise'), reject],
      };
    case 'action':
      return {
        text: `asks to run \`${request.tool}\` (${request.risk} risk) with:\n\n${fenced(request.arguments)}`,
        choices: [approve, reject],
      };
    default: {
      const suggested = (request.kind === 'question' ? request.suggestions : []).map(
        (text, index): Choice => ({
          id: `answer-${index + 1}`,
          label: oneLine(text, 60),
          action: { type: 'answer', text },
        }),
      );
      // A label may be cut, and a person must be able to read the whole of what they send.
      const whole = suggested.flatMap(({ label, action }) =>
        'text' in action && action.text !== label ? `\n- ${action.text}` : [],
      );
      return {
        text: `asks:\n\n${request.question}${whole.join('')}`,
        choices: [...suggested, choice('revise', 'Type an answer')],
      };
    }
  }
}

/** Doubles each cap that the next call could pass, or raises it further where that would not do. */
function budgetNews(mission: Mission): News {
  const { budget } = mission.spec;
  const quotes = openSeats(mission).flatMap(({ wait }) => (wait?.kind === 'budget' ? [wait.quote.full] : []));
  const raised = (unit: 'microUsd' | 'tokens'): number | undefined => {
    const need = (mission.spent[unit] + Math.max(0, ...quotes.map((quote) => quote[unit]))) / 0.9;
    return need > budget[unit] ? Math.max(2 * budget[unit], Math.ceil(need * 2)) : undefined;
  };
  const [microUsd, budgetTokens] = [raised('microUsd'), raised('tokens')];
  const budgetUsd = microUsd && Math.ceil(microUsd / 10_000) / 100;
  const caps = [
    budgetUsd && `$${budgetUsd.toFixed(2)}`,
    budgetTokens && `${budgetTokens.toLocaleString('en')} tokens`,
  ].filter(Boolean);
  const raise: Choice = {
    id: 'budget',
    label: `Raise to ${caps.join(' and ')}`,
    action: { type: 'budget', budgetUsd, budgetTokens },
  };
  return {
    key: `budget-${budget.microUsd}-${budget.tokens}`,
    kind: 'decision',
    text: `needs a higher budget to go on. ${spendingOf(mission)} To set it yourself, send "/budget $20" or "/budget 8000000 tokens".`,
    choices: caps.length > 0 ? [raise, STOP] : [STOP],
  };
}

const TRY_AGAIN = [choice('resume', 'Try again'), STOP];

/** It lasts from a provider's first refusal to its next answer, so the engine's own tries in between are no news. */
function providerNews(mission: Mission): News[] {
  const troubled = openSeats(mission).filter(({ outages }) => outages > 0);
  if (troubled.length === 0) return [];
  const waits = troubled.flatMap(({ wait }) => (wait?.kind === 'provider' ? [wait] : []));
  const halted = waits.find(({ until }) => until === undefined);
  const reason = (halted ?? waits[0])?.reason ?? 'Its model has not been answering.';
  const text = `is stuck. ${reason} ${halted ? 'It waits until you have cured that.' : 'It keeps trying by itself.'}`;
  return [
    {
      key: `${halted ? 'halted' : 'provider'}-${mission.setbacks ?? 0}`,
      kind: 'stuck',
      text,
      choices: TRY_AGAIN,
    },
  ];
}

function waitNews(mission: Mission): News[] {
  const { waitingFor, reason } = standingOf(mission);
  if (waitingFor === 'budget') return [budgetNews(mission)];
  if (waitingFor !== 'person' || mission.requests.size > 0) return [];
  return [
    {
      key: `stalled-${mission.setbacks ?? 0}`,
      kind: 'stuck',
      text: `is stuck. ${reason ?? ''}`,
      choices: TRY_AGAIN,
    },
  ];
}

/** A batch's cases are counted in the progress, and a task that waits for a dropped one is no news of its own. */
function taskNews(mission: Mission): News[] {
  return tasksIn(mission, 'blocked', 'failed').flatMap(
    ({ id, title, attempts, obstacle, case: name }): News[] =>
      obstacle && obstacle.cause !== 'dependency' && name === undefined
        ? [
            {
              key: `task-${mission.cycle}-${id}-${attempts}`,
              kind: 'stuck',
              text: `is stuck on "${quoted(title, 200)}": ${quoted(obstacle.reason, 1000)}\nIts Leader decides what to do next.`,
            },
          ]
        : [],
  );
}

const replyNews = ({ reply }: Mission): News[] =>
  reply
    ? [{ key: `reply-${reply.id}`, kind: 'reply', text: `answers, in its Leader's words:\n\n${reply.text}` }]
    : [];

const LABELS = {
  verified: 'It is verified.',
  overridden: 'A person overrode a verdict on it.',
  unverified: 'No Verifier has checked it.',
};

function resultNews({ ended, result, results = 0, spec, minted }: Mission): News[] {
  const news: News[] = [];
  const succeeded = ended?.outcome === 'delivered' || ended?.outcome === 'answered';
  if (result && (spec.untilStopped ? !result.unchanged : succeeded))
    news.push({
      key: `result-${results}`,
      kind: 'result',
      text: `has a result. ${LABELS[result.verification]}\n\n${result.text}`,
      output: { snapshot: result.snapshot, paths: [], more: 0 },
    });
  if (ended && !succeeded)
    news.push({
      key: `ended-${minted.thread}`,
      kind: 'result',
      text: `${ended.outcome === 'failed' ? 'has failed' : 'was stopped'}. ${ended.reason ?? ''}`.trim(),
    });
  return news;
}

/** All that a person should know of the mission as it stands. Whoever tells it remembers the keys. */
export function newsOf(mission: Mission): News[] {
  return [
    { key: 'started', kind: 'started', text: `has started: ${headlineOf(mission)}` },
    { key: 'progress', kind: 'progress', text: progressOf(mission) },
    ...(mission.ended ? [] : taskNews(mission)),
    ...replyNews(mission),
    ...mission.requests.values().map((request): News => ({
      key: request.id,
      kind: 'decision',
      request: request.id,
      ...askFor(request),
    })),
    ...waitNews(mission),
    ...providerNews(mission),
    ...resultNews(mission),
  ];
}
