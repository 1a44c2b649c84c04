import { setTimeout as delay } from 'node:timers/promises';
import type { ModelRequest, ModelResult } from '#core';
import {
  known,
  loanKey,
  missionRef,
  NOTHING,
  planCall,
  quoteCall,
  textToSummarise,
  type Amount,
  type Call,
  type ModelTerms,
  type ReasoningLevel,
} from '#domain';
import { brief } from '../briefing/briefs.js';
import { bullets, paragraphs, section } from '../briefing/markdown.js';
import { prompt } from '../prompts/prompt.js';
import { findTool } from '../tools/toolsets.js';
import type { ClaimedTurn } from './claimed-turn.js';
import { recallStep } from './recall-step.js';
import { TimeLimit } from './time-limit.js';

/** Every call reserves its whole output limit, so a higher one than is needed would starve parallel agents. */
const OUTPUT_TOKENS: Record<ReasoningLevel, number> = {
  default: 16_000,
  low: 16_000,
  medium: 16_000,
  high: 32_000,
  max: 64_000,
  ultra: 128_000,
};
const MAX_BACKOFF_MS = 30_000;

function termsOf({ thread: { profile }, uses }: ClaimedTurn): ModelTerms {
  const { contextWindow, maxOutputTokens, worstRates, inflatesImageTokens } = uses.models.profile(
    profile.model,
  );
  const output = Math.min(maxOutputTokens, OUTPUT_TOKENS[profile.reasoning], Math.floor(contextWindow / 4));
  return { contextWindow, maxOutputTokens: output, rates: worstRates, inflatesImageTokens };
}

/** A loan only grows while its turn lasts, so a stale view of it is safe. */
function loanOf({ missionId, thread, uses }: ClaimedTurn): Amount {
  return (
    uses.aggregates.missions.peek(missionRef(missionId))?.loans.get(loanKey(thread.id, thread.turnNumber)) ??
    NOTHING
  );
}

/** Commits the next call's reservation, borrowing first if need be. Undefined where no call can start now. */
async function reserve(turn: ClaimedTurn, terms: ModelTerms): Promise<Call | undefined> {
  const blocked = (): boolean => !turn.held || turn.thread.toMerge.length > 0;
  await recallStep(turn);
  const loan = loanOf(turn);
  if (loan !== NOTHING || turn.outcomes.length > 0)
    await turn.proceed({ kind: 'call', terms, loan, lower: false });
  // What is recalled counts toward the quote.
  else if (turn.recall) await turn.defer({ type: 'proceed', outcomes: [], recall: turn.takeRecall() });
  if (turn.thread.call ?? blocked()) return turn.thread.call;

  const { thread } = turn;
  const quote = quoteCall(planCall(thread, terms), terms);
  const lent = await turn.borrow(quote);
  const granted = lent.ok ? lent.state.loans.get(loanKey(thread.id, thread.turnNumber)) : undefined;
  await turn.proceed(
    granted
      ? { kind: 'call', terms, loan: granted, lower: true }
      : { kind: 'end', outcome: { kind: 'short', quote } },
  );
  return turn.thread.call;
}

function requestFor(
  { missionId, thread }: ClaimedTurn,
  { kind, maxOutputTokens }: Call,
  terms: ModelTerms,
): ModelRequest {
  const { model, reasoning, system, tools } = thread.profile;
  const shared = { model, maxOutputTokens, cacheKey: `${missionId}/${thread.id}` };
  if (kind === 'step') return { ...shared, reasoning, system, tools, transcript: thread.transcript };
  return {
    ...shared,
    reasoning: 'default',
    system: prompt('summary'),
    tools: [],
    transcript: [{ kind: 'user', text: textToSummarise(thread, terms) }],
  };
}

/** The assignment, the roster and the plan come back from the engine's state, whatever the summary says. */
async function compact(turn: ClaimedTurn, result: ModelResult): Promise<void> {
  const mission = await turn.mission();
  const seat = mission.seats.get(turn.thread.id);
  const evidence = turn.thread.evidence
    .filter(({ flaw }) => flaw === undefined)
    .map(({ id, tool }) => `${id} (${tool})`);
  const text = paragraphs(
    seat?.status === 'open' && brief(mission, seat),
    section(
      'Your work so far',
      'Your conversation grew too long, and was replaced by this summary. Your files are as you left them.',
      result.ok && result.reply.text,
    ),
    section('Evidence that you have gathered', bullets(evidence)),
  );
  const settlement = result.ok
    ? { usage: result.usage, estimated: result.estimated, microUsd: result.microUsd }
    : undefined;
  await turn.commit({ type: 'compact', text, settlement });
}

/** Makes the call and records what came of it. Resolves with how long to wait before another. */
async function call(turn: ClaimedTurn, reserved: Call, terms: ModelTerms): Promise<number> {
  const { missionId, thread, uses } = turn;
  const { model } = thread.profile;
  const seconds = thread.limits.stepTimeoutSeconds;

  await turn.confirm();
  const request = requestFor(turn, reserved, terms);
  const images = await turn.imagesFor(request.transcript);
  const limit = new TimeLimit(turn.signal, seconds);
  const result = await uses.models
    .call(
      { ...request, images },
      {
        signal: limit.signal,
        onDelta:
          reserved.kind === 'step' && !thread.profile.simulated
            ? (delta) => uses.signals.sendDelta(missionId, { ...delta, thread: thread.id })
            : undefined,
      },
    )
    .finally(limit.end);
  if (result.ok) uses.gate.answered(model);
  if (reserved.kind === 'summary' && (result.ok || result.failure.kind === 'overflow'))
    return compact(turn, result).then(() => 0);
  if (result.ok) {
    const { reply, usage, estimated, microUsd } = result;
    const answer = { type: 'recordReply', reply, settlement: { usage, estimated, microUsd } } as const;
    const onlyLooks =
      reply.toolCalls.length > 0 && reply.toolCalls.every(({ name }) => findTool(name)?.onlyLooks);
    await (onlyLooks ? turn.defer(answer) : turn.commit(answer));
    return 0;
  }

  const { kind, retryAfterMs } = result.failure;
  const backoff =
    Math.min(MAX_BACKOFF_MS, 500 * 2 ** known(thread.turn, 'a turn').failures) * (0.75 + Math.random() / 4);
  const waitMs = kind === 'rateLimit' || kind === 'unavailable' ? (retryAfterMs ?? backoff) : 0;
  if (kind === 'rateLimit') uses.gate.rateLimited(model, Math.min(waitMs, MAX_BACKOFF_MS));
  const failure = limit.reached
    ? ({ kind: 'timeout', message: `The model did not finish a reply within ${seconds} seconds.` } as const)
    : result.failure;
  await turn.commit({ type: 'recordFailure', failure, mayBeBilled: result.mayBeBilled });
  return waitMs;
}

/** `signal` ends its waits, when the turn is lost or the process drains. */
export async function modelStep(turn: ClaimedTurn, signal: AbortSignal): Promise<void> {
  const terms = termsOf(turn);

  // The gate comes before the reservation, so that mail which arrives during the wait is in the request.
  const waitMs = await turn.uses.gate.through(turn.thread.profile.model, signal, async () => {
    const reserved = await reserve(turn, terms);
    return reserved ? call(turn, reserved, terms) : 0;
  });
  if (waitMs) await delay(waitMs, undefined, { signal }).catch(() => undefined);
}
