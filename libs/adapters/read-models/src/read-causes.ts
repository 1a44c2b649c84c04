import type { Collections } from './collections.js';
import type { CommitDocument } from './documents.js';
import { eventsOf, type LoggedEvent } from './read-events.js';

type Named = Pick<CommitDocument, 'aggregate' | 'version'>;

const nameOf = ({ aggregate, version }: Named): string => `${aggregate.kind} ${aggregate.id} ${version}`;

/** Says where each cause is, and what happened there. */
export async function withCauses(
  collections: Collections,
  owner: string,
  events: LoggedEvent[],
): Promise<LoggedEvent[]> {
  const causes = events.flatMap(({ cause }) => (cause?.aggregate.ownerId === owner ? cause : []));
  if (causes.length === 0) return events;
  const $or = [...Map.groupBy(causes, ({ aggregate }) => aggregate.id)].map(([id, own]) => ({
    owner,
    'aggregate.id': id,
    version: { $in: own.map(({ version }) => version) },
  }));
  const found = await collections
    .of('commits')
    .find({ $or }, { projection: { aggregate: 1, version: 1, position: 1, 'events.type': 1 } })
    .toArray();
  const byName = new Map(found.map((commit) => [nameOf(commit), commit]));
  return events.map((event) => {
    const { cause } = event;
    const commit = cause?.aggregate.ownerId === owner ? byName.get(nameOf(cause)) : undefined;
    if (!cause || !commit) return event;
    return {
      ...event,
      cause: { ...cause, position: commit.position, types: commit.events.map(({ type }) => type) },
    };
  });
}

/** A thread's steps name no cause. Each follows from the commit that asked for its turn. */
export async function* chainOfCauses(
  collections: Collections,
  owner: string,
  position: number,
): AsyncGenerator<LoggedEvent> {
  const commits = collections.of('commits');
  const earlier = ({
    aggregate,
    version,
    cause,
    position,
  }: CommitDocument): Promise<CommitDocument | null> | null => {
    const before = { owner, position: { $lt: position } };
    if (cause?.aggregate.ownerId === owner)
      return commits.findOne({ ...before, 'aggregate.id': cause.aggregate.id, version: cause.version });
    if (aggregate.kind !== 'thread') return null;
    const request = {
      'aggregate.id': aggregate.id,
      version: { $lt: version },
      'events.type': 'turnRequested',
    };
    return commits.findOne({ ...before, ...request }, { sort: { version: -1 } });
  };
  for (let commit = await commits.findOne({ owner, position }); commit; commit = await earlier(commit))
    yield* eventsOf(commit);
}
