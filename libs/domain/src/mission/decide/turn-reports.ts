import type { OfType } from '../../log/decider.js';
import { BOUNDS } from '../../team/limits.js';
import type { TurnOutcome } from '../../thread/turn.js';
import type { EngineCommand } from '../commands.js';
import { hasWork, memberOf, requestOf, seatOf } from '../lookups.js';
import type { Seat, Wait } from '../state.js';
import { hasMove } from '../whose-move.js';
import type { MissionDecision } from './decision.js';
import { closeSeat } from './dismiss.js';
import { requestStop } from './endings.js';
import { handleFault } from './faults.js';
import { endHelper } from './spawning.js';

const FIRST_WAIT_MS = { outage: 15_000, quota: 900_000 };

function providerWait(seat: Seat, outcome: Extract<TurnOutcome, { kind: 'provider' }>, now: number): Wait {
  const { cause, reason, retryAfterMs } = outcome;
  if (cause === 'configuration' || seat.outages >= BOUNDS.outages) return { kind: 'provider', reason };
  return {
    kind: 'provider',
    reason,
    until: now + (retryAfterMs ?? FIRST_WAIT_MS[cause] * 2 ** seat.outages),
  };
}

function react(decision: MissionDecision, seat: Seat, outcome: TurnOutcome): void {
  const { state, context } = decision;
  const { thread } = seat;
  const wait = (reason: Wait): void => decision.emit({ type: 'threadWaiting', thread, wait: reason });
  if (outcome.kind === 'fault') {
    handleFault(decision, seat, outcome.cause === 'loop' ? 'loop' : 'fault', outcome.reason);
  } else if (outcome.kind === 'approval') {
    if (requestOf(state, thread)) wait({ kind: 'approval' });
  } else if (
    outcome.kind === 'provider' &&
    outcome.cause === 'configuration' &&
    // A key that stops working weeks into a mission is worth waiting for. One that never worked is not.
    !state.provenModels.includes(memberOf(state, seat.agent).model)
  ) {
    requestStop(decision, 'failed', outcome.reason);
  } else if (hasWork(seat)) {
    // Its next turn is already due, and will meet the same obstacle if it is still there.
  } else if (outcome.kind === 'provider') {
    wait(providerWait(seat, outcome, context.now));
  } else if (outcome.kind === 'short') {
    wait({ kind: 'budget', quote: outcome.quote });
  } else if (outcome.kind === 'aborted' && hasMove(state, seat)) {
    wait({ kind: 'prompt' });
  } else if (outcome.kind === 'yielded' && seat.role === 'consultant' && outcome.text.trim() !== '') {
    endHelper(decision, seat, { ok: true, text: outcome.text });
  }
}

export function reportThread(
  decision: MissionDecision,
  command: OfType<EngineCommand, 'reportThread'>,
): void {
  const { thread, reports, closed } = command;
  const current = (): Seat => seatOf(decision.state, thread);
  if (!decision.state.seats.has(thread)) return;
  for (const report of reports) {
    if (report.turn !== current().reportedTurn + 1) continue;
    decision.emit({ type: 'turnReported', thread, report });
    if (current().status === 'open') react(decision, current(), report.outcome);
  }
  const { status } = current();
  if ((status === 'killed' && closed) || (status === 'retired' && !hasWork(current()))) {
    closeSeat(decision, thread, closed?.readThrough);
  }
}

export function reportThreads(
  decision: MissionDecision,
  { threads }: OfType<EngineCommand, 'reportThreads'>,
): void {
  for (const news of threads) reportThread(decision, { type: 'reportThread', ...news });
}
