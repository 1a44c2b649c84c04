import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import { seatsAt } from '../addresses.js';
import type { SharedCommand } from '../commands.js';
import { nextId, openSeats, taskOf } from '../lookups.js';
import type { Mission, Seat } from '../state.js';
import { actingSeat, requireText, type MissionDecision } from './decision.js';
import { abortTurn } from './dismiss.js';
import { isIsolated } from '../../protocols/index.js';

function checkTeamRules(mission: Mission, sender: Seat, recipient: Seat): void {
  if (sender.thread === recipient.thread) refuse('invalid', 'That address is your own.');
  const related = sender.parent === recipient.thread || recipient.parent === sender.thread;
  if (related || sender.role === 'leader' || recipient.role === 'leader') return;
  if (sender.task !== recipient.task && [sender, recipient].some(({ task }) => isIsolated(mission, task)))
    refuse('forbidden', 'The protocol keeps these tasks apart. Write to the leader instead.');
  const { teamCommunication, membersStartConversations } = mission.spec.team;
  if (!teamCommunication) refuse('forbidden', 'In this team, members write only to the leader.');
  const replying = mission.messages.some(
    ({ from, thread }) => from.thread === recipient.thread && thread === sender.thread,
  );
  if (!membersStartConversations && !replying) {
    refuse('forbidden', 'In this team, members may only reply to one another. Write to the leader instead.');
  }
}

function recipientsOf(mission: Mission, to: string, sender: Seat | undefined): Seat[] {
  if (to === 'user')
    refuse('invalid', 'Only the Leader speaks to the user, by replying in plain text or with ask_user.');
  if (to !== 'all') return seatsAt(mission, to);
  if (mission.spec.team.safety === 'strict')
    refuse('forbidden', 'Strict safety forbids broadcasts. Write to one recipient.');
  const others = openSeats(mission).filter((seat) => seat.thread !== sender?.thread && !seat.persona);
  return others.length > 0 ? others : refuse('conflict', 'Nobody else is at work now.');
}

/** A Worker whose task is out of its hands keeps the message for its next attempt. */
function wouldAct(mission: Mission, seat: Seat): boolean {
  return seat.role !== 'worker' || taskOf(mission, seat.task).state === 'producing';
}

export function prompt(
  decision: MissionDecision,
  { to, text, interrupt }: OfType<SharedCommand, 'prompt'>,
): void {
  const { state, context } = decision;
  const sender = context.actor.kind === 'agent' ? actingSeat(decision) : undefined;
  requireText(text, 'message');
  const recipients = recipientsOf(state, to, sender);
  if (sender) {
    const { maxMessages } = state.spec.team.limits;
    if (state.tally.messages + recipients.length > maxMessages) {
      refuse('limit', `The agents have used the mission's ${maxMessages} messages. Go on without writing.`);
    }
    for (const recipient of recipients) checkTeamRules(state, sender, recipient);
  }
  for (const seat of recipients) {
    // A producer must not be able to cut its own Verifier short.
    const mayInterrupt = !sender || sender.role === 'leader' || seat.role !== 'verifier';
    if (interrupt && mayInterrupt) abortTurn(decision, seat.thread);
    const message = {
      id: nextId(decision.state, 'message'),
      from: context.actor,
      to,
      thread: seat.thread,
      text,
    };
    decision.emit({ type: 'messageSent', message, wakes: wouldAct(state, seat) });
  }
}
