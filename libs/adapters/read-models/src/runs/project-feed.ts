import type { Mission, MissionEvent, ThreadEvent } from '#domain';
import type { Moment } from '../projection/moment.js';
import type { Happening } from './documents.js';
import { missionHappening } from './mission-happenings.js';
import { threadHappenings } from './thread-happenings.js';

const SHOWN: ThreadEvent['type'][] = [
  'mailReceived',
  'memoryRecalled',
  'callAnswered',
  'toolFinished',
  'callFailed',
  'turnEnded',
  'compacted',
];

function addEntry(moment: Moment, id: string, happening: Happening): void {
  const { from, agent, text = '' } = happening;
  const agents = [...new Set([from.kind === 'agent' ? from.id : [], agent ?? []].flat())];
  const { at, stored } = moment;
  moment.changes.add('entries', {
    ...moment.head(id),
    ...happening,
    id,
    at,
    sequence: stored.sequence,
    text,
    agents,
  });
}

export function projectMissionFeed(
  moment: Moment,
  event: MissionEvent,
  index: number,
  states: { before: Mission | undefined; after: Mission },
): void {
  const happening = missionHappening(event, states, moment.actor);
  if (!happening) return;
  const seat = states.after.seats.get(happening.thread ?? happening.from.thread ?? '');
  addEntry(moment, moment.messageId(index), {
    ...happening,
    thread: seat?.thread,
    role: seat?.role,
    agent: happening.agent ?? seat?.agent,
    task: happening.task ?? seat?.task,
  });
}

export async function projectThreadFeed(moment: Moment): Promise<void> {
  const { aggregate, events } = moment.stored.commit;
  for (const [index, event] of (events as ThreadEvent[]).entries()) {
    if (!SHOWN.includes(event.type)) continue;
    const id = moment.messageId(index);
    const thread = await moment.changes.update('threads', moment.key(aggregate.id), () =>
      event.type === 'callAnswered'
        ? { calls: event.reply.toolCalls.map(({ name }, place) => ({ id: `${id}-${place}`, tool: name })) }
        : {},
    );
    // What a persona says is shown only with its survey, where it is labelled.
    if (thread.persona !== undefined) return;
    const { agent, role, task, review } = thread;
    const seat = { thread: thread.id, agent, role, task: task ?? undefined, review: review ?? undefined };
    for (const [part, happening] of threadHappenings(event, thread).entries())
      addEntry(moment, `${id}.${part}`, { ...seat, ...happening });
  }
}
