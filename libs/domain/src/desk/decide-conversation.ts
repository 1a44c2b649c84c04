import { covers, formatUsd, NOTHING, sum } from '../budget/amount.js';
import { checkFileName } from '../knowledge/knowledge.js';
import { Decision, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { refuse } from '../log/refusal.js';
import {
  dayNumber,
  DESK_BOUNDS,
  isFetching,
  postedIn,
  saidIn,
  type Conversation,
  type DeskTurn,
  type Post,
  type Said,
  hasOpenMissions,
} from './conversation.js';
import type { ConversationCommand, ConversationEvent, DeskCall } from './events.js';
import { evolveConversation } from './evolve-conversation.js';
import { instructionIn } from './instruction.js';
import { report } from './report-news.js';

type DeskDecision = Decision<Conversation, ConversationEvent>;

function post(decision: DeskDecision, posts: Post[]): void {
  for (const one of posts) decision.emit({ type: 'entryPosted', post: one });
}

function say(decision: DeskDecision, given: Said): void {
  const { state, context } = decision;
  const { files, choice } = given;
  if (given.text.length > DESK_BOUNDS.text)
    refuse(
      'limit',
      `A message may have ${DESK_BOUNDS.text.toLocaleString('en')} characters. Attach the rest as a file.`,
    );
  if (files.length > DESK_BOUNDS.filesInMessage)
    refuse('limit', `A message may have ${DESK_BOUNDS.filesInMessage} files. Send the rest with another.`);
  for (const { name, blob } of files) if (blob !== undefined) checkFileName(name);
  const answered = postedIn(state, given.replyTo);
  if (given.replyTo !== undefined && !state.entries[given.replyTo - 1])
    refuse('notFound', `This conversation has no entry ${given.replyTo}.`);
  const pressed = answered?.choices?.find(({ id }) => id === choice);
  if (choice !== undefined && !pressed) refuse('invalid', 'That is not one of the choices of that entry.');

  const text = pressed?.label ?? given.text.trim().toWellFormed();
  if (text === '' && files.length === 0) refuse('invalid', 'The message is empty.');
  const said = { ...given, text, replyTo: given.replyTo ?? state.revising.get(context.actor.id) };
  const instruction = instructionIn(state, said);
  // Words about a request that is settled are a new message, such as a correction.
  const late = instruction?.type === 'respond' && instruction.asked.settled !== undefined;
  const handler = instruction && !late ? 'engine' : 'lead';
  if (state.waiting[handler].length >= DESK_BOUNDS.waiting)
    refuse(
      'limit',
      `${DESK_BOUNDS.waiting} messages are waiting for an answer. Send this one once they have one.`,
    );
  decision.emit({ type: 'personSpoke', said, for: handler });
  if (instruction?.type === 'stop' && instruction.mission === undefined) withdraw(decision);
}

/** A bare "/stop" is about what its sender has just written, if the lead has not acted on that yet. */
function withdraw(decision: DeskDecision): void {
  const { state, context } = decision;
  const own = (number: number): boolean => saidIn(state, number).from.id === context.actor.id;
  const turn = state.turn && !state.turn.reply && state.turn.entries.some(own) ? state.turn : undefined;
  const entries = [...(turn?.entries ?? []), ...state.waiting.lead.filter(own)];
  if (entries.length === 0) return;
  decision.emit({ type: 'instructionHandled', entry: state.entries.length });
  decision.emit({ type: 'messagesWithdrawn', entries });
  const text = `The lead will not act on what you had just written.${hasOpenMissions(state) ? ' To stop a mission too, send /stop again.' : ''}`;
  post(decision, [{ kind: 'notice', text }]);
  if (!turn) return;
  chargeLostCall(decision, turn);
  endTurn(decision, []);
}

function turnAt({ turn }: Conversation, { turn: number, call }: DeskCall): DeskTurn {
  return turn?.number === number && turn.calls === call ? turn : refuse('fenced', 'That call is over.');
}

/** A call that was lost in a crash is charged its reservation. */
function chargeLostCall(decision: DeskDecision, { reserved, payer }: DeskTurn): void {
  if (reserved) decision.emit({ type: 'deskCallEnded', spent: reserved, payer });
}

function endTurn(decision: DeskDecision, posts: Post[]): void {
  post(decision, posts);
  decision.emit({ type: 'deskTurnEnded' });
}

function startCall(decision: DeskDecision, command: OfType<ConversationCommand, 'startCall'>): void {
  const { reserved, dailyCap, payer } = command;
  const turn = turnAt(decision.state, { turn: command.turn, call: command.call - 1 });
  if (turn.reply) refuse('fenced', 'The last call has been answered.');
  chargeLostCall(decision, turn);
  const { daily } = decision.state;
  const spent = daily.day === dayNumber(decision.context.now) ? daily.spent : NOTHING;
  const giveUp = (why: string): void =>
    endTurn(decision, [
      { kind: 'notice', text: `${why} Missions go on, and the commands in /help still work.` },
    ]);
  if (turn.calls >= DESK_BOUNDS.callsInTurn)
    giveUp(`The lead could not answer, so nothing was done. ${turn.fault ?? 'Its calls were cut short.'}`);
  else if (!covers(dailyCap, sum(spent, reserved)))
    giveUp(
      `The lead cannot answer: its next call could pass the ${formatUsd(dailyCap.microUsd)} or ${dailyCap.tokens} tokens that one conversation may use in a day.`,
    );
  else decision.emit({ type: 'deskCallStarted', reserved, payer });
}

/** One person's messages at a time, so that what the lead does for them is done in their name. */
function requestTurn(decision: DeskDecision): void {
  const { state } = decision;
  if (state.turn) return;
  const queue = state.waiting.lead.map((number) => saidIn(state, number));
  const sender = ({ from }: (typeof queue)[number]): string => `${from.id} ${from.channel ?? ''}`;
  const end = queue.findIndex((entry) => isFetching(entry) || sender(entry) !== sender(queue[0] ?? entry));
  const entries = queue.slice(0, end < 0 ? undefined : end).map(({ number }) => number);
  if (entries.length > 0) decision.emit({ type: 'deskTurnRequested', entries });
}

function carryOut(decision: DeskDecision, command: Exclude<ConversationCommand, { type: 'open' }>): void {
  const { state } = decision;
  switch (command.type) {
    case 'say':
      return say(decision, command.said);
    case 'recordFiles': {
      const { entry, files } = command;
      if (!isFetching(saidIn(state, entry))) return;
      decision.emit({ type: 'attachmentsFetched', entry, files });
      const lost = files.flatMap(({ name, problem }) => (problem ? `${name} was not kept: ${problem}` : []));
      if (lost.length > 0) post(decision, [{ kind: 'notice', text: lost.join('\n') }]);
      return;
    }
    case 'post':
      return post(decision, [command.post]);
    case 'handle':
      if (!state.waiting.engine.includes(command.entry)) return;
      decision.emit({ type: 'instructionHandled', entry: command.entry });
      if (command.invitesRevision) decision.emit({ type: 'revisionInvited', entry: command.entry });
      return post(decision, command.posts);
    case 'follow':
      if (!state.missions.has(command.mission))
        decision.emit({ type: 'missionFollowed', mission: command.mission });
      return;
    case 'report':
      return report(decision, command);
    case 'startCall':
      return startCall(decision, command);
    case 'endCall': {
      const { spent, usage, unpriced, reply, fault } = command;
      const { reserved, payer } = turnAt(state, command);
      if (reserved) decision.emit({ type: 'deskCallEnded', spent, usage, unpriced, reply, fault, payer });
      return;
    }
    case 'refuseReply':
      if (turnAt(state, command).reply) decision.emit({ type: 'deskReplyRefused', fault: command.fault });
      return;
    case 'endTurn':
      chargeLostCall(decision, turnAt(state, command));
      return endTurn(decision, command.posts);
  }
}

function decide(
  state: Conversation | undefined,
  command: ConversationCommand,
  context: CommitContext,
): ConversationEvent[] {
  const sender = command.type === 'open' || command.type === 'say' ? 'person' : 'engine';
  if (context.actor.kind !== sender) refuse('forbidden', `Only a ${sender} may do this.`);
  if (command.type === 'open')
    return state ? [] : [{ type: 'conversationOpened', team: command.team, place: command.place }];
  if (!state) refuse('notFound', `There is no conversation ${context.id}.`);
  const decision = new Decision(state, context, evolveConversation);
  carryOut(decision, command);
  requestTurn(decision);
  return decision.events;
}

export const conversationDecider: Decider<Conversation, ConversationCommand, ConversationEvent> = {
  decide,
  evolve: evolveConversation,
};
