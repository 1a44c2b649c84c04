import { covers, less, NOTHING } from '../budget/amount.js';
import { known, type OfType } from '../log/decider.js';
import { refuse } from '../log/refusal.js';
import { BOUNDS } from '../team/limits.js';
import type { NextMove, RunnerCommand } from './commands.js';
import type { Settlement } from './events.js';
import { chargeOf } from './evolve-thread.js';
import { addNote, answerOpenCalls, cutTurn, type ThreadDecision } from './interrupt.js';
import { affordableOutput, planCall, worstCase } from './quote.js';
import type { PendingCall, Turn } from './state.js';
import type { TurnOutcome } from './turn.js';

const REPEATS = { warn: 3, stop: 5 };
/** Failed calls in a row that a runner sits out. Past that, or past `LONG_WAIT_MS`, the thread gives up its slot. */
const PATIENCE = { unavailable: 6, aborted: 6, rateLimit: 20 };
const LONG_WAIT_MS = 60_000;

const turnOf = ({ state }: ThreadDecision): Turn => known(state.turn, 'a turn');

function fault(
  decision: ThreadDecision,
  cause: Extract<TurnOutcome, { kind: 'fault' }>['cause'],
  reason: string,
): void {
  cutTurn(decision, { kind: 'fault', cause, reason });
}

function lastMistake({ state: { transcript } }: ThreadDecision): string {
  if (transcript.findLast((entry) => entry.kind === 'reply')?.reply.end === 'truncated')
    return 'The last was cut off at the output limit.';
  const results = transcript.findLast((entry) => entry.kind === 'results')?.results;
  return (
    results
      ?.findLast(({ isError }) => isError)
      ?.output.slice(0, 500)
      .toWellFormed() ?? ''
  );
}

function startCall(
  decision: ThreadDecision,
  { terms, loan, lower }: Extract<NextMove, { kind: 'call' }>,
): void {
  const { state } = decision;
  const { steps, mistakes, spent } = turnOf(decision);
  if (state.batch ?? state.call) refuse('conflict', 'The previous step is not finished.');
  if (mistakes >= BOUNDS.mistakes) {
    return fault(
      decision,
      'mistakes',
      `${mistakes} of its replies were refused or unusable. ${lastMistake(decision)}`.trim(),
    );
  }
  if (steps >= state.limits.stepsPerTurn)
    return fault(decision, 'steps', `It used all ${steps} steps of its turn.`);
  if (state.toMerge.length > 0) return;
  // A woken thread may have nothing new to read, and a request must not end with the model's own words.
  const last = state.transcript.at(-1);
  if (state.inbox.length === 0 && last?.kind === 'reply' && last.reply.end !== 'paused')
    addNote(decision, 'Go on.');

  const plan = planCall(decision.state, terms);
  const maxOutputTokens = affordableOutput(plan, terms, less(loan, spent));
  if (maxOutputTokens === undefined || (maxOutputTokens < plan.maxOutputTokens && !lower)) return;
  const reserved = worstCase(plan, terms, maxOutputTokens);
  decision.emit({
    type: 'callStarted',
    call: { kind: plan.kind, purpose: state.purpose, reserved, maxOutputTokens },
  });
}

function openCall({ state }: ThreadDecision, key: string): PendingCall {
  return (
    state.batch?.find((pending) => pending.key === key && !pending.result) ??
    refuse('conflict', `Tool call ${key} is not open.`)
  );
}

export function proceed(
  decision: ThreadDecision,
  { outcomes, recall, next }: OfType<RunnerCommand, 'proceed'>,
): void {
  for (const outcome of outcomes) {
    openCall(decision, outcome.key);
    decision.emit({ type: 'toolFinished', outcome });
  }
  if (recall) decision.emit({ type: 'memoryRecalled', ...recall });
  const { paused, batch } = decision.state;
  if (!next) return;
  if (next.kind === 'end') {
    if (next.outcome.kind !== 'approval') return cutTurn(decision, next.outcome);
    // The ruling may have come in while the runner was still asking for it.
    if (!batch?.some(({ ruling, result }) => ruling && !result))
      decision.emit({ type: 'turnEnded', outcome: next.outcome });
  } else if (paused) {
    decision.emit({ type: 'turnEnded', outcome: { kind: 'paused' } });
  } else if (next.kind === 'tool') {
    const { started, ruling } = openCall(decision, next.key);
    if (started) refuse('conflict', 'That call has been started before.');
    if (ruling?.approved === false) refuse('forbidden', 'A person refused that call.');
    decision.emit({ type: 'toolStarted', key: next.key });
  } else {
    startCall(decision, next);
  }
}

function settled({ state }: ThreadDecision, settlement: Settlement): Settlement & { overrun?: boolean } {
  const { reserved } = state.call ?? refuse('conflict', 'No model call is open.');
  return covers(reserved, chargeOf(settlement)) ? settlement : { ...settlement, overrun: true };
}

function catchLoop(decision: ThreadDecision): void {
  const { recent } = turnOf(decision);
  const repeats = recent.filter((asked) => asked === recent.at(-1)).length;
  const tools = decision.state.batch?.map(({ call }) => call.name).join(', ') ?? '';
  if (repeats >= REPEATS.stop)
    fault(decision, 'loop', `It made the same call (${tools}) ${repeats} times with nothing changed.`);
  else if (repeats === REPEATS.warn) {
    addNote(
      decision,
      `You have now made the same call ${repeats} times with nothing changed. Do something different, or your turn will be ended.`,
    );
  }
}

export function recordReply(
  decision: ThreadDecision,
  { reply, settlement }: OfType<RunnerCommand, 'recordReply'>,
): void {
  decision.emit({ type: 'callAnswered', reply, ...settled(decision, settlement) });
  if (reply.end === 'refused')
    return fault(
      decision,
      'model',
      `The model refused to answer. ${reply.text.slice(0, 500).toWellFormed()}`.trim(),
    );
  if (reply.end === 'truncated' || reply.end === 'invalid') {
    const why =
      reply.end === 'truncated' ? 'was cut off at the output limit' : 'was discarded by the provider';
    answerOpenCalls(decision, `Not run: your reply ${why}.`);
    const advice =
      reply.toolCalls.length > 0
        ? 'Try again in smaller pieces: write a long file in several edits, and keep your text short.'
        : 'It held no tool call. Do not write out what you would do: call the tool for your next step now.';
    addNote(decision, `Your last reply ${why}, and nothing in it was carried out. ${advice}`);
  } else if (reply.toolCalls.length > 0) {
    catchLoop(decision);
  } else if (reply.end === 'complete') {
    decision.emit({ type: 'turnEnded', outcome: { kind: 'yielded', text: reply.text } });
  }
}

export function recordFailure(
  decision: ThreadDecision,
  command: OfType<RunnerCommand, 'recordFailure'>,
): void {
  const { failure, mayBeBilled } = command;
  const { reserved } = decision.state.call ?? refuse('conflict', 'No model call is open.');
  decision.emit({ type: 'callFailed', failure, charged: mayBeBilled ? reserved : NOTHING });
  const reason = failure.message;
  switch (failure.kind) {
    case 'configuration':
    case 'quota':
      return cutTurn(decision, {
        kind: 'provider',
        cause: failure.kind,
        reason,
        retryAfterMs: failure.retryAfterMs,
      });
    case 'aborted':
    case 'rateLimit':
    case 'unavailable': {
      const { retryAfterMs } = failure;
      const givesUp =
        turnOf(decision).failures >= PATIENCE[failure.kind] || (retryAfterMs ?? 0) > LONG_WAIT_MS;
      if (givesUp) cutTurn(decision, { kind: 'provider', cause: 'outage', reason, retryAfterMs });
      return;
    }
    case 'overflow':
      // With no reply in the conversation there is nothing left to compact.
      if (!decision.state.transcript.some((entry) => entry.kind === 'reply'))
        fault(decision, 'model', reason);
      return;
    case 'timeout':
      return fault(decision, 'timeout', reason);
    case 'rejected':
      return fault(decision, 'model', reason);
  }
}

export function compact(
  decision: ThreadDecision,
  { text, settlement }: OfType<RunnerCommand, 'compact'>,
): void {
  if (settlement) decision.emit({ type: 'summaryAnswered', ...settled(decision, settlement) });
  else
    decision.emit({
      type: 'callFailed',
      failure: { kind: 'overflow', message: 'No summary could be made.' },
      charged: NOTHING,
    });
  decision.emit({ type: 'compacted', text });
}

export function recordMerge(decision: ThreadDecision, command: OfType<RunnerCommand, 'recordMerge'>): void {
  const { snapshot, merged, conflicts } = command;
  decision.emit({ type: 'workspaceMoved', snapshot, merged });
  if (conflicts.length > 0)
    addNote(
      decision,
      `Your helper's changes conflict with yours in: ${conflicts.join(', ')}. Resolve the conflict markers.`,
    );
}
