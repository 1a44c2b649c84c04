import { mongo } from 'mongoose';
import { threadDecider, type Evidence, type Thread, type ThreadEvent, type Cause } from '#domain';
import type { Collections } from './collections.js';
import type { CommitDocument } from './documents.js';

/** Just after one event of a commit, or with no `index`, after the whole commit. */
export interface EventPlace {
  sequence: number;
  index?: number;
}

export type LoggedEvent = Omit<CommitDocument, '_id' | 'events' | 'cause'> &
  Required<EventPlace> & {
    type: string;
    json: string;
    task?: string;
    /** With a position and types where it is a commit of the same owner. */
    cause?: Cause & { position?: number; types?: string[] };
  };

/** An event must meet all that is given. */
export interface EventFilter {
  types?: string[];
  /** An aggregate's kind or its id. */
  aggregate?: string;
  /** An actor's kind or its id. */
  actor?: string;
  task?: string;
  from?: number;
  to?: number;
  containing?: string;
}

export const sizeOf = (document: object): number => mongo.BSON.calculateObjectSize(document);

export function matches(event: LoggedEvent, filter: EventFilter): boolean {
  const { types, aggregate, actor, task, from = 0, to = Infinity, containing } = filter;
  const names = (wanted: string | undefined, { kind, id }: { kind: string; id: string }): boolean =>
    wanted === undefined || wanted === kind || wanted === id;
  const asStored = (text: string): string => JSON.stringify(text).slice(1, -1).toLowerCase();
  return (
    (types?.includes(event.type) ?? true) &&
    names(aggregate, event.aggregate) &&
    names(actor, event.actor) &&
    (task === undefined || task === event.task) &&
    event.position >= from &&
    event.position <= to &&
    (containing === undefined || event.json.toLowerCase().includes(asStored(containing)))
  );
}

export function eventsOf({ _id: sequence, events, ...commit }: CommitDocument): LoggedEvent[] {
  return events.map(({ type, data, task }, index) => ({
    ...commit,
    sequence,
    index,
    type,
    task,
    json: data,
  }));
}

export async function* eventsAfter(
  collections: Collections,
  owner: string,
  after: EventPlace,
  filter: EventFilter,
  expected: number,
): AsyncGenerator<LoggedEvent> {
  const { types, task, from = 0, to = Infinity } = filter;
  const narrowed = {
    owner,
    _id: after.index === undefined ? { $gt: after.sequence } : { $gte: after.sequence },
    position: { $gte: from, $lte: to },
    ...(types && { 'events.type': { $in: types } }),
    ...(task !== undefined && { 'events.task': task }),
  };
  const commits = collections.of('commits').find(narrowed, { sort: { _id: 1 }, batchSize: expected + 1 });
  for await (const commit of commits) {
    for (const event of eventsOf(commit)) {
      const passed = event.sequence === after.sequence && event.index <= (after.index ?? Infinity);
      if (!passed && matches(event, filter)) yield event;
    }
  }
}

export type EvidenceText = Evidence & { arguments: string; output: string };

/** Folds the thread as far as the result, since only its state pairs a result with the call that gave it. */
export async function findEvidence(
  collections: Collections,
  owner: string,
  thread: string,
  id: string,
): Promise<EvidenceText | null> {
  let state: Thread | undefined;
  const commits = collections.of('commits').find({ owner, 'aggregate.id': thread }, { sort: { version: 1 } });
  for await (const { events, version, at, actor } of commits) {
    for (const { type, data } of events) {
      const event = { type, ...(JSON.parse(data) as object) } as ThreadEvent;
      const calls = state?.batch;
      state = threadDecider.evolve(state, event, { id: thread, version, now: at.getTime(), actor });
      const evidence = state.evidence.at(-1);
      if (event.type !== 'toolFinished' || evidence?.id !== id) continue;
      const { key, output } = event.outcome;
      return {
        ...evidence,
        output,
        arguments: calls?.find((call) => call.key === key)?.call.arguments ?? '',
      };
    }
  }
  return null;
}
