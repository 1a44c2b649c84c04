import type { Decision } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { Role } from '../../thread/turn.js';
import type { MissionEvent } from '../events.js';
import { openSeat } from '../lookups.js';
import type { Mission, Seat } from '../state.js';

export type MissionDecision = Decision<Mission, MissionEvent>;

/** The open thread that sent the command, which must have one of these roles. */
export function actingSeat({ state, context }: MissionDecision, ...roles: Role[]): Seat {
  const seat = context.actor.kind === 'agent' ? openSeat(state, context.actor.thread) : undefined;
  if (!seat) refuse('forbidden', 'This thread no longer has a part in the mission.');
  if (roles.length > 0 && !roles.includes(seat.role))
    refuse('forbidden', `Only a ${roles.join(' or ')} may do this.`);
  return seat;
}

/** An agent may not end its turn past a message that its model has not seen. */
export function requireRead(seat: Seat, seen: number): void {
  const binding = [
    'message',
    'attempt',
    'settingsChanged',
    'helperEnded',
    'checkpoint',
    'planReturned',
    'deliveryReturned',
    'published',
    'worldEvent',
    'pollClosed',
  ];
  if (seat.notices.some((notice) => notice.version > seen && binding.includes(notice.kind))) {
    refuse(
      'unread',
      'Not accepted yet: a new message has arrived and follows. Take it into account, then call this again.',
    );
  }
}

/** Each cycle starts the loop bounds anew, so cycles must not follow one another with no pause. */
export function requireNewCycle({ betweenCycles }: Mission): void {
  if (betweenCycles)
    refuse('conflict', "This cycle's result is published. Call sleep until the next one is due.");
}

export function requireText(text: string, what: string, limit = 100_000): void {
  if (text.trim() === '') refuse('invalid', `The ${what} is empty.`);
  if (text.length > limit)
    refuse('limit', `The ${what} is longer than ${limit.toLocaleString('en-US')} characters.`);
}
