import { createHash } from 'node:crypto';
import { missionRef, refuse, type Actor, type Adoption, type AggregateRef, type Commit } from '#domain';
import type { Bus } from '../ports/bus.js';
import type { StoredCommit } from '../ports/event-log.js';
import { missionCommits } from '../replay/index.js';
import { adoptCopy, closingCommits, type Closing } from './adopt-copy.js';
import { CommitCopier } from './commit-copier.js';
import { MissionBlobs } from './mission-blobs.js';

export interface ForkRequest extends Omit<Adoption, 'origin' | 'asOf'> {
  /** The fork's own id. */
  id: string;
  source: string;
  position: number;
  actor: Actor;
  commandId: string;
}

const KEY_USED = 'idempotencyKey: it was used for another mission. Give a new key.';

/** The same commit under the fork's id. The same request always gives the same bytes, so a copy can be taken up again. */
function rehomed({ commit, hash }: StoredCommit, { id, source, position }: ForkRequest): Commit {
  const { aggregate, cause, actor, version, commandId } = commit;
  const moved = (ref: AggregateRef): AggregateRef =>
    ref.ownerId === source ? { ...ref, ownerId: id, id: ref.kind === 'mission' ? id : ref.id } : ref;
  // A tool call that is made again must find its command. A person's key must be free for the fork.
  const kept = commandId.replace(`${source}/`, `${id}/`).replace(/^key-/, 'copied-key-');
  return {
    ...commit,
    aggregate: moved(aggregate),
    commandId: aggregate.kind === 'mission' && version === 1 ? `fork-${source}-${position}` : kept,
    actor: actor.onBehalfOf === source ? { ...actor, onBehalfOf: id } : actor,
    cause: cause && { ...cause, aggregate: moved(cause.aggregate) },
    copiedFrom: { mission: source, hash },
  };
}

/** Makes a new mission from another's first commits. It only reads the original, and is safe to repeat. */
export async function forkMission(bus: Bus, request: ForkRequest): Promise<void> {
  const { archive, blobs, log } = bus;
  const { id, source, position, ...choices } = request;
  if (await log.isErased(id)) refuse('conflict', KEY_USED);
  if ((await archive.standing(missionRef(id))) === 'live') {
    const commits = await log.read(missionRef(id), 0);
    if (commits.some(({ commit }) => commit.commandId === request.commandId)) return;
    refuse('conflict', KEY_USED);
  }
  if (!Number.isInteger(position) || position < 1) refuse('invalid', 'Positions are counted from 1.');
  const history = await missionCommits(bus.feed, source, position);
  const asOf = Date.parse(history.at(-1)?.commit.at ?? '');
  const closing: Closing = { ...choices, asOf, origin: { kind: 'fork', mission: source, position } };
  // Whatever is going to be refused is refused before anything is stored.
  closingCommits(history, closing);

  const artefacts = new MissionBlobs(blobs, source);
  for (const { commit } of history) artefacts.note(commit);
  for await (const { content } of artefacts.contents()) await blobs.put(id, content);

  const copier = new CommitCopier(archive, KEY_USED);
  const hashes = new Map<string | null, string>();
  for (const stored of history) {
    const commit = { ...rehomed(stored, request), previous: hashes.get(stored.commit.previous) ?? null };
    const data = await archive.encode(commit);
    hashes.set(stored.hash, createHash('sha256').update(data).digest('hex'));
    await copier.copy(commit.aggregate, data);
  }
  await adoptCopy(bus, id, closing);
}
