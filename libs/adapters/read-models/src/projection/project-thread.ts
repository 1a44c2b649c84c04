import type { ThreadEvent } from '#domain';
import type { Tally, ThreadDocument } from '../documents.js';
import { projectThreadFeed } from '../runs/project-feed.js';
import { answeredCall, failedCall, NO_USAGE, plus } from '../usage.js';
import type { Moment } from './moment.js';
import { addMessage } from './project-conversation.js';
import { projectOverhead } from './project-overhead.js';

function tallyOf(event: ThreadEvent): Partial<Tally> | undefined {
  if (event.type === 'callFailed') return failedCall(event.charged);
  if (event.type !== 'callAnswered' && event.type !== 'summaryAnswered') return undefined;
  return answeredCall(event.usage, event.microUsd);
}

function charged(
  { usage, spending, purpose }: ThreadDocument,
  tally: Partial<Tally>,
): Partial<ThreadDocument> {
  const soFar = spending.find((part) => part.purpose === purpose)?.usage ?? NO_USAGE;
  const others = spending.filter((part) => part.purpose !== purpose);
  return { usage: plus(usage, tally), spending: [...others, { purpose, usage: plus(soFar, tally) }] };
}

export async function projectThread(moment: Moment): Promise<void> {
  const { changes, owner } = moment;
  const { aggregate, events, copiedFrom } = moment.stored.commit;
  const key = moment.key(aggregate.id);
  await projectThreadFeed(moment);
  for (const [index, event] of (events as ThreadEvent[]).entries()) {
    if (event.type === 'callStarted')
      await changes.update('threads', key, () => ({ purpose: event.call.purpose }));
    if (event.type === 'threadCopied')
      await changes.update('threads', key, ({ model }) => ({ model: event.model ?? model }));
    await projectOverhead(moment, event);
    const tally = tallyOf(event);
    if (!tally) continue;
    // What a fork has inherited was paid for by its original.
    const { role, agent, model, purpose } = await changes.update('threads', key, (thread) =>
      copiedFrom ? {} : charged(thread, tally),
    );
    if (!copiedFrom) {
      const { teamId, team } = await changes.update('missions', owner, ({ usage }) => ({
        usage: plus(usage, tally),
      }));
      const charge = { at: moment.at, teamId, teamName: team.name, model, purpose, usage: tally };
      changes.add('charges', { ...moment.head(moment.messageId(index)), ...charge });
    }
    if (role !== 'leader' || event.type !== 'callAnswered') continue;
    const { text, end } = event.reply;
    if (end !== 'complete' || text.trim() === '') continue;
    const from = { kind: 'agent', id: agent, thread: aggregate.id } as const;
    addMessage(moment, { id: moment.messageId(index), kind: 'reply', from, to: 'user', text });
  }
}
