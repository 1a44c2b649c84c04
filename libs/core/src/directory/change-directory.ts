import { randomUUID } from 'node:crypto';
import {
  DIRECTORY,
  findEntry,
  type Creation,
  type Directory,
  type DirectoryChange,
  type DirectoryEvent,
  type Refusal,
  type Rights,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Accepted, Envelope } from '../command-handler.js';

export type DirectoryResult =
  | (Accepted<Directory, DirectoryEvent> & {
      /** What the command made or changed. */ subject: Partial<Creation>;
    })
  | { ok: false; refusal: Refusal };

/** A command may name its subject, and may have changed or removed that name. Its last event has the id. */
function subjectOf(
  change: DirectoryChange,
  { state, events }: Accepted<Directory, DirectoryEvent>,
): string | undefined {
  const last: Partial<Record<string, unknown>> = { ...events.at(-1) };
  const shelves = {
    team: state.teams.values(),
    category: state.categories,
    repository: state.repositories.values(),
    agent: [],
  };
  for (const [field, entries] of Object.entries<Iterable<{ id: string; name: string }>>(shelves)) {
    const named = (change as Partial<Record<string, unknown>>)[field];
    if (typeof named !== 'string') continue;
    return typeof last[field] === 'string' ? last[field] : (findEntry(entries, named)?.id ?? named);
  }
  return undefined;
}

/** The one way in for people, agents and the engine. A repeated command is told the same as the first. */
export async function changeDirectory(
  { directory }: Aggregates,
  change: DirectoryChange & { rights?: Rights },
  { commandId: key = randomUUID(), ...envelope }: Envelope,
): Promise<DirectoryResult> {
  const result = await directory.execute(DIRECTORY, { ...change, key }, { ...envelope, commandId: key });
  return result.ok
    ? { ...result, subject: result.state.creations.get(key) ?? { id: subjectOf(change, result) } }
    : result;
}
