import type { Blobs, StoredCommit } from '#core';
import { LOG_FORMAT, type Commit, type DomainEvent } from '#domain';
import { sha256 } from './object-store-blobs.js';

const MAX_COMMIT_BYTES = 256 * 1024;

/** Events that would make the message too large are stored as a blob, whose hash the chain then covers. */
type Message = Omit<Commit, 'events'> & ({ events: DomainEvent[] } | { eventsBlob: string });

const utf8 = new TextDecoder();

export async function encodeCommit(commit: Commit, blobs: Blobs): Promise<Uint8Array> {
  const whole = Buffer.from(JSON.stringify(commit));
  if (whole.length <= MAX_COMMIT_BYTES) return whole;
  const { events, ...head } = commit;
  const eventsBlob = await blobs.put(commit.aggregate.ownerId, Buffer.from(JSON.stringify(events)));
  return Buffer.from(JSON.stringify({ ...head, eventsBlob } satisfies Message));
}

export async function decodeCommit(data: Uint8Array, sequence: number, blobs: Blobs): Promise<StoredCommit> {
  const message = JSON.parse(utf8.decode(data)) as Message;
  if (message.format !== LOG_FORMAT) {
    throw new Error(
      `Commit ${sequence} has format ${message.format}, and this release reads format ${LOG_FORMAT}`,
    );
  }
  const stored = { sequence, hash: sha256(data), bytes: data.length };
  if ('events' in message) return { ...stored, commit: message };
  const { eventsBlob, ...head } = message;
  const blob = await blobs.get(head.aggregate.ownerId, eventsBlob);
  if (!blob) throw new Error(`The events of commit ${sequence} are missing from the object store`);
  return {
    ...stored,
    bytes: blob.length,
    commit: { ...head, events: JSON.parse(utf8.decode(blob)) as DomainEvent[] },
  };
}
