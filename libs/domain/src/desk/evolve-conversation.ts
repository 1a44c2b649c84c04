import { NOTHING, sum } from '../budget/amount.js';
import { changed, known, type CommitContext } from '../log/decider.js';
import { dayNumber, postedIn, saidIn, type Conversation } from './conversation.js';
import type { ConversationEvent } from './events.js';
import { slashCommand } from './instruction.js';

type Later = Exclude<ConversationEvent, { type: 'conversationOpened' }>;

function apply(state: Conversation, event: Later, { version, now, actor }: CommitContext): void {
  const { entries, waiting, missions } = state;
  const stamp = { number: entries.length + 1, at: now, revision: version };
  switch (event.type) {
    case 'personSpoke':
      entries.push({ ...event.said, ...stamp, kind: 'said', from: actor });
      waiting[event.for].push(stamp.number);
      if (!slashCommand(event.said.text)) state.revising.delete(actor.id);
      return;
    case 'attachmentsFetched':
      Object.assign(saidIn(state, event.entry), { files: event.files, revision: version });
      return;
    case 'revisionInvited': {
      const { from, replyTo } = saidIn(state, event.entry);
      state.revising.set(from.id, known(replyTo, 'what is revised'));
      return;
    }
    case 'instructionHandled':
      waiting.engine = waiting.engine.filter((number) => number !== event.entry);
      return;
    case 'entryPosted':
      entries.push({ ...event.post, ...stamp });
      if (event.key !== undefined) missions.get(event.post.mission ?? '')?.told.set(event.key, stamp.number);
      return;
    case 'entryRevised': {
      const entry = known(postedIn(state, event.entry), `entry ${event.entry}`);
      const { text = entry.text, settled = entry.settled } = event;
      Object.assign(entry, { text, settled, revision: version });
      for (const [person, revised] of state.revising)
        if (settled !== undefined && revised === event.entry) state.revising.delete(person);
      return;
    }
    case 'missionFollowed':
      missions.set(event.mission, { id: event.mission, number: missions.size + 1, seen: 0, told: new Map() });
      return;
    case 'missionSeen':
      Object.assign(known(missions.get(event.mission), event.mission), {
        seen: event.version,
        ended: event.ended,
      });
      return;
    case 'messagesWithdrawn':
      waiting.lead = waiting.lead.filter((number) => !event.entries.includes(number));
      return;
    case 'deskTurnRequested':
      state.turn = { number: (state.turns += 1), entries: event.entries, calls: 0 };
      waiting.lead = waiting.lead.filter((number) => !event.entries.includes(number));
      return;
    case 'deskCallStarted': {
      const turn = known(state.turn, 'a turn');
      Object.assign(turn, { calls: turn.calls + 1, reserved: event.reserved, payer: event.payer });
      return;
    }
    case 'deskCallEnded': {
      const { spent, unpriced = false, reply, fault } = event;
      const day = dayNumber(now);
      Object.assign(known(state.turn, 'a turn'), { reserved: undefined, reply, fault });
      state.spent = sum(state.spent, spent);
      state.daily = { day, spent: state.daily.day === day ? sum(state.daily.spent, spent) : spent };
      state.unpriced ||= unpriced;
      return;
    }
    case 'deskReplyRefused':
      Object.assign(known(state.turn, 'a turn'), { reply: undefined, fault: event.fault });
      return;
    case 'deskTurnEnded':
      state.turn = undefined;
  }
}

export function evolveConversation(
  state: Conversation | undefined,
  event: ConversationEvent,
  context: CommitContext,
): Conversation {
  const { id, version, now, actor } = context;
  if (event.type !== 'conversationOpened')
    return changed(known(state, `conversation ${id}`), (draft) => {
      draft.version = version;
      apply(draft, event, context);
    });
  return {
    ...{ id, version, team: event.team, place: event.place, openedAt: now, openedBy: actor },
    ...{ entries: [], waiting: { lead: [], engine: [] }, revising: new Map(), missions: new Map(), turns: 0 },
    ...{ spent: NOTHING, daily: { day: dayNumber(now), spent: NOTHING }, unpriced: false },
  };
}
