import { chargeOf, roughTokens, type ThreadEvent } from '#domain';
import type { Overhead, ThreadDocument } from '../documents.js';
import type { Moment } from './moment.js';

export const NO_OVERHEAD: Overhead = { handOff: 0, sharing: 0, recall: 0, merging: 0 };

type Part = Partial<Overhead>;

/** Tools whose arguments pass something to another agent, and tools whose results come from one. */
const WRITES: Partial<Record<string, keyof Overhead>> = {
  ...{ submit_work: 'handOff', hand_over: 'handOff', spawn: 'handOff', consult: 'handOff' },
  ...{ send_message: 'sharing', write_whiteboard: 'sharing' },
};
const READS: Partial<Record<string, keyof Overhead>> = {
  read_result: 'handOff',
  read_whiteboard: 'sharing',
  read_team_mail: 'sharing',
};

function sum(...parts: (Part | undefined)[]): Overhead {
  const total = { ...NO_OVERHEAD };
  for (const kind of Object.keys(total) as (keyof Overhead)[])
    total[kind] = parts.reduce((tokens, part) => tokens + (part?.[kind] ?? 0), 0);
  return total;
}

const part = (kind: keyof Overhead | undefined, text: string): Part =>
  kind ? { [kind]: roughTokens(text) } : {};

/** What an event adds to the conversation. */
function addedBy(event: ThreadEvent, { calls }: ThreadDocument): Part {
  switch (event.type) {
    case 'mailReceived':
      return event.mail.from.kind === 'agent'
        ? part('sharing', event.mail.text)
        : { handOff: event.mail.handOffTokens };
    case 'memoryRecalled':
      return part('recall', event.text);
    case 'callAnswered':
      return sum(...event.reply.toolCalls.map((call) => part(WRITES[call.name], call.arguments)));
    case 'toolFinished': {
      const { key, output } = event.outcome;
      return part(READS[calls?.[Number(key.split('.').at(-1)) - 1]?.tool ?? ''], output);
    }
    default:
      return {};
  }
}

const COUNTED: ThreadEvent['type'][] = [
  'mailReceived',
  'memoryRecalled',
  'callAnswered',
  'toolFinished',
  'compacted',
];

/** A text is paid for again in every request that holds it, so each call is charged all that its thread carries. */
export async function projectOverhead(moment: Moment, event: ThreadEvent): Promise<void> {
  if (!COUNTED.includes(event.type)) return;
  const { carried, purpose } = await moment.changes.update(
    'threads',
    moment.key(moment.stored.commit.aggregate.id),
    (thread) => ({
      carried: event.type === 'compacted' ? NO_OVERHEAD : sum(thread.carried, addedBy(event, thread)),
      ...(event.type === 'memoryRecalled' && {
        lessons: [...new Set([...thread.lessons, ...event.lessons.map(({ id }) => id)])],
      }),
    }),
  );
  if (event.type !== 'callAnswered' || moment.stored.commit.copiedFrom) return;
  const merging = purpose === 'merging' ? chargeOf(event).tokens : 0;
  await moment.changes.update('missions', moment.owner, ({ overhead }) => ({
    overhead: sum(overhead, carried, { merging }),
  }));
}
