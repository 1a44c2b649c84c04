import type { Decision } from '../log/decider.js';
import type { ThreadEvent } from './events.js';
import type { Thread } from './state.js';
import type { TurnOutcome } from './turn.js';

export type ThreadDecision = Decision<Thread, ThreadEvent>;

export const OUTCOME_UNKNOWN =
  'This call was interrupted after it had started, so its outcome is unknown: it may or may not have had ' +
  'its effect, and any change that it made to the workspace is gone. It was not run again. Check before you repeat it.';

/** A note from the engine, which the model reads before its next reply. */
export function addNote(decision: ThreadDecision, text: string): void {
  decision.emit({
    type: 'mailReceived',
    mail: { from: { kind: 'engine', id: 'engine' }, text },
    wakes: false,
  });
}

/** Nobody will record the call's usage now, so it is charged all that it could have cost. */
export function writeOffCall(decision: ThreadDecision, kind: 'lost' | 'aborted'): void {
  const { call } = decision.state;
  const message = kind === 'lost' ? 'The runner was lost during the call.' : 'The call was cut short.';
  if (call) decision.emit({ type: 'callFailed', failure: { kind, message }, charged: call.reserved });
}

/** Providers refuse a conversation in which any tool call has no result. */
export function answerOpenCalls(decision: ThreadDecision, notRun: string): void {
  for (const { key, started, result } of decision.state.batch ?? []) {
    const output = started ? OUTCOME_UNKNOWN : notRun;
    if (!result) decision.emit({ type: 'toolFinished', outcome: { key, output, isError: true } });
  }
}

/** Ends the turn wherever it is, and leaves a transcript that can be sent again. */
export function cutTurn(decision: ThreadDecision, outcome: TurnOutcome): void {
  writeOffCall(decision, 'aborted');
  answerOpenCalls(decision, 'Not run: the turn was ended before this call.');
  if (decision.state.turn) decision.emit({ type: 'turnEnded', outcome });
}
