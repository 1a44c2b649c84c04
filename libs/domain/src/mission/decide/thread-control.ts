import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import { seatsAt } from '../addresses.js';
import type { SharedCommand } from '../commands.js';
import type { Mission, Seat } from '../state.js';
import { actingSeat, type MissionDecision } from './decision.js';
import { abortTurn, killThread } from './dismiss.js';
import { handleFault } from './faults.js';

function descendsFrom(mission: Mission, seat: Seat, ancestor: string): boolean {
  const parent = mission.seats.get(seat.parent ?? '');
  return parent !== undefined && (parent.thread === ancestor || descendsFrom(mission, parent, ancestor));
}

/** People and the engine control any thread, the Leader any other, and an agent what it spawned. */
function controlled(decision: MissionDecision, target: string): Seat[] {
  const seats = seatsAt(decision.state, target);
  if (decision.context.actor.kind !== 'agent') return seats;
  const { thread, role } = actingSeat(decision);
  const allowed = (seat: Seat): boolean =>
    role === 'leader' ? seat.thread !== thread : descendsFrom(decision.state, seat, thread);
  return seats.every(allowed)
    ? seats
    : refuse('forbidden', `You did not spawn ${target}, so you cannot stop it.`);
}

export function abort(decision: MissionDecision, { target }: OfType<SharedCommand, 'abort'>): void {
  for (const { thread } of controlled(decision, target)) abortTurn(decision, thread);
}

export function kill(decision: MissionDecision, command: OfType<SharedCommand, 'kill'>): void {
  const reason = `killed by ${decision.context.actor.id}${command.reason ? `: ${command.reason}` : ''}`;
  for (const seat of controlled(decision, command.target)) {
    killThread(decision, seat.thread, reason);
    handleFault(decision, seat, 'killed', reason);
  }
}
