import { z } from 'zod';
import { shorten } from '../mission/review-summary.js';
import { LOG_FORMAT, type Commit, type DomainEvent } from './commit.js';
import { EVENT_TYPES, type EventTypes, type Upcaster } from './event-types.js';
import { Unreadable } from './unreadable.js';

/** `v` is its version, left out where that is 1. So no event has a field of that name. */
type StoredEvent = DomainEvent & { v?: number };

const count = z.int().min(1);
const ref = z.object({ ownerKind: z.string(), ownerId: z.string(), kind: z.string(), id: z.string() });
const shape = z.object({
  format: z.literal(LOG_FORMAT),
  aggregate: ref,
  version: count,
  commandId: z.string(),
  at: z.iso.datetime(),
  actor: z.object({ kind: z.string(), id: z.string() }),
  cause: z.object({ aggregate: ref, version: z.int() }).optional(),
  previous: z.string().nullable(),
  events: z.array(z.object({ type: z.string(), v: count.optional() })).min(1),
});

const own = <Value>(table: Partial<Record<string, Value>>, name: string): Value | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** Changes each event of a known kind of aggregate. Another kind is no reader's business here, and passes as it is. */
function withEvents(
  commit: Commit,
  types: EventTypes,
  change: (event: StoredEvent, upcasters: Upcaster[]) => StoredEvent,
): Commit {
  const known = own(types, commit.aggregate.kind);
  if (!known) return commit;
  const events = commit.events.map((event) => {
    const upcasters = own(known, event.type);
    if (upcasters) return change(event, upcasters);
    const name = JSON.stringify(shorten(event.type, 100));
    throw new Unreadable('newer', `It holds an event of type ${name}, which this release does not know.`);
  });
  return { ...commit, events };
}

function upcast(event: StoredEvent, upcasters: Upcaster[]): DomainEvent {
  if (event.v === undefined && upcasters.length === 0) return event;
  const { type, v = 1, ...fields } = event;
  const latest = upcasters.length + 1;
  if (v > latest)
    throw new Unreadable(
      'newer',
      `It holds version ${v} of ${type}, and this release reads up to version ${latest}.`,
    );
  try {
    return {
      ...upcasters.slice(v - 1).reduce<Record<string, unknown>>((older, step) => step(older), fields),
      type,
    };
  } catch (error) {
    throw new Unreadable(
      'damaged',
      `Version ${v} of ${type} could not be brought up to date: ${String(error)}`,
    );
  }
}

/** Throws `Unreadable` if a later release wrote the message. Nothing else in it can then be relied on. */
export function checkFormat(message: unknown): void {
  const format = (message as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > LOG_FORMAT)
    throw new Unreadable('newer', `It has format ${format}, and this release reads format ${LOG_FORMAT}.`);
}

/** A stored commit, with its events at their latest versions. Throws `Unreadable`. */
export function readCommit(message: unknown, types = EVENT_TYPES): Commit {
  checkFormat(message);
  const [issue] = shape.safeParse(message).error?.issues ?? [];
  if (issue)
    throw new Unreadable(
      'damaged',
      `It is not a commit (${[...issue.path, issue.message].map(String).join(': ')}).`,
    );
  return withEvents(message as Commit, types, upcast);
}

/** A new commit as it is to be stored. */
export function stampCommit(commit: Commit, types = EVENT_TYPES): Commit {
  return withEvents(commit, types, (event, { length }) => (length > 0 ? { ...event, v: length + 1 } : event));
}

/** Throws unless the commit is the next after this one of its aggregate. */
export function checkFollows(commit: Commit, last: { version: number; hash: string | null }): void {
  const { aggregate, version, previous } = commit;
  if (previous !== last.hash || version !== last.version + 1)
    throw new Error(
      `The log of ${aggregate.ownerId}/${aggregate.id} is broken: version ${version} does not follow the one before it`,
    );
}
