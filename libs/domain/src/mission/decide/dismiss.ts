import { childrenOf, hasWork, openSeat, requestOf, seatOf } from '../lookups.js';
import type { MissionDecision } from './decision.js';
import { withdrawRequests } from './requests.js';

/** Whoever wrote to the thread after `readThrough` is told that the message never arrived. */
export function closeSeat(decision: MissionDecision, thread: string, readThrough = 0): void {
  for (const notice of seatOf(decision.state, thread).notices) {
    if (notice.kind === 'message' && notice.version > readThrough) {
      decision.emit({ type: 'messageBounced', message: notice.message.id });
    }
  }
  decision.emit({ type: 'threadClosed', thread });
}

export function killChildren(decision: MissionDecision, thread: string, reason: string): void {
  for (const child of childrenOf(decision.state, thread)) killThread(decision, child.thread, reason);
}

/** Ends a thread now, with all that it spawned. One that is idle needs no word, so it is closed at once. */
export function killThread(decision: MissionDecision, thread: string | undefined, reason: string): void {
  const seat = decision.state.seats.get(thread ?? '');
  if (!seat || seat.status === 'killed' || seat.status === 'closed') return;
  decision.emit({ type: 'threadKilled', thread: seat.thread, reason });
  killChildren(decision, seat.thread, reason);
  withdrawRequests(decision, (request) => 'thread' in request && request.thread === thread);
  if (!hasWork(seat)) closeSeat(decision, seat.thread);
}

/** Lets a thread whose part is over finish the turn in which it handed in. */
export function retireThread(decision: MissionDecision, thread: string | undefined): void {
  const seat = openSeat(decision.state, thread);
  if (!seat) return;
  // With its request withdrawn, a turn that waits for a ruling would never end.
  if (requestOf(decision.state, seat.thread)) return killThread(decision, thread, 'its part is over');
  decision.emit({ type: 'threadRetired', thread: seat.thread });
  killChildren(decision, seat.thread, 'the thread that spawned it has finished');
  if (!hasWork(seat)) closeSeat(decision, seat.thread);
}

/** An aborted turn takes its open approval with it: the call that it asked about will never run. */
export function abortTurn(decision: MissionDecision, thread: string | undefined): void {
  const seat = openSeat(decision.state, thread);
  if (!seat || (!hasWork(seat) && seat.wait?.kind !== 'approval')) return;
  withdrawRequests(decision, (request) => 'thread' in request && request.thread === thread);
  decision.emit({ type: 'turnAbortRequested', thread: seat.thread });
}
