import { mongo } from 'mongoose';
import { threadDecider, type Evidence, type Thread, type ThreadEvent } from '#domain';
import type { Collections } from './collections.js';
import type { CommitDocument } from './documents.js';

/** Just after one event of a commit, or with no `index`, after the whole commit. */
export interface EventPlace {
  sequence: number;
  index?: number;
}

export type LoggedEvent = Omit<CommitDocument, '_id' | 'events'> &
  Required<EventPlace> & { type: string; json: string };

export const sizeOf = (document: object): number => mongo.BSON.calculateObjectSize(document);

export async function* eventsAfter(
  collections: Collections,
  owner: string,
  after: EventPlace,
  { types, atMost }: { types?: string[]; atMost: number },
): AsyncGenerator<LoggedEvent> {
  const filter = {
    owner,
    _id: after.index === undefined ? { $gt: after.sequence } : { $gte: after.sequence },
    ...(types && { 'events.type': { $in: types } }),
  };
  // Every commit but the one that the place lies in gives at least one event.
  const commits = collections.of('commits').find(filter, { sort: { _id: 1 }, limit: atMost + 1 });
  for await (const { _id: sequence, events, ...commit } of commits) {
    for (const [index, { type, data }] of events.entries()) {
      const passed = sequence === after.sequence && index <= (after.index ?? Infinity);
      if (!passed && (types?.includes(type) ?? true)) yield { ...commit, sequence, index, type, json: data };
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
  const commits = collections.of('commits').find({ owner, 'aggregate.id': thread }, { sort: { _id: 1 } });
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
