import { refuse } from '../log/refusal.js';
import { findMember, openReview, openSeat, openSeats } from './lookups.js';
import type { Mission, Seat, Task } from './state.js';

function seatsOnTask(mission: Mission, task: Task): Seat[] {
  const panel = openReview(mission, task.review)?.panel ?? [];
  const verifiers = panel.flatMap(({ thread }) => openSeat(mission, thread) ?? []);
  const worker = openSeat(mission, task.thread);
  if (verifiers.length > 0) return verifiers;
  return worker ? [worker] : refuse('conflict', `Task ${task.id} is ${task.state}, and no agent is on it.`);
}

/** The open threads that an address means. A task means its Verifiers while they run, and else its Worker. */
export function seatsAt(mission: Mission, address: string): Seat[] {
  const direct = openSeat(mission, address === 'leader' ? mission.leader : address);
  if (direct) return [direct];
  const task = mission.tasks.get(address);
  if (task) return seatsOnTask(mission, task);

  const label = (seat: Seat): string =>
    `${seat.thread} (${[seat.role, seat.task].filter(Boolean).join(' on ')})`;
  const seats = openSeats(mission).filter((seat) => seat.agent === address && !seat.persona);
  if (seats.length === 1) return seats;
  if (seats.length > 1)
    refuse('invalid', `${address} has several threads. Name one: ${seats.map(label).join(', ')}.`);
  if (findMember(mission, address) ?? mission.seats.get(address))
    refuse('conflict', `${address} is not at work now.`);
  return refuse(
    'notFound',
    `Nobody here is called "${address}". Use leader, a task's id, or one of: ${openSeats(mission).map(label).join(', ')}.`,
  );
}
