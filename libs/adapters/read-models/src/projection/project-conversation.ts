import type { Mission, MissionEvent } from '#domain';
import type { MessageDocument } from '../documents.js';
import type { Moment } from './moment.js';

type Said = Pick<MessageDocument, 'id' | 'kind' | 'from' | 'to' | 'thread' | 'text' | 'report'>;

export function addMessage(moment: Moment, said: Said): void {
  moment.changes.add('messages', { ...moment.head(said.id), ...said, at: moment.at, bounced: false });
}

export async function projectConversation(
  moment: Moment,
  event: MissionEvent,
  index: number,
  before: Mission,
): Promise<void> {
  if (event.type === 'messageSent') {
    addMessage(moment, { ...event.message, kind: 'message' });
  } else if (event.type === 'messageBounced') {
    await moment.changes.update('messages', moment.key(event.message), () => ({ bounced: true }));
  } else if (event.type === 'reportIssued') {
    const from = { kind: 'engine', id: 'engine' } as const;
    addMessage(moment, {
      id: moment.messageId(index),
      kind: 'report',
      report: event.kind,
      from,
      to: 'user',
      text: event.text,
    });
  } else if (event.type === 'requestClosed' && event.answer !== 'withdrawn') {
    const request = before.requests.get(event.request);
    const asker = request && 'thread' in request ? request.thread : undefined;
    const ruling = { approved: 'Approved.', rejected: 'Rejected.', answered: '' }[event.answer];
    addMessage(moment, {
      id: event.request,
      kind: 'answer',
      from: moment.actor,
      to: asker ?? 'leader',
      thread: asker ?? before.leader,
      text: [ruling, event.text].filter(Boolean).join(' '),
    });
  }
}
