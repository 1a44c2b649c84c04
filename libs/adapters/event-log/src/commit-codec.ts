import type { MsgHdrs } from '@nats-io/transport-node';
import { UnreadableCommit, type Blobs, type LogEntry, type StoredCommit } from '#core';
import { checkFormat, readCommit, stampCommit, Unreadable, type Commit, type DomainEvent } from '#domain';
import { DamagedBlob, sha256 } from './object-store-blobs.js';
import { aggregateAt, isToken } from './subjects.js';

const MAX_COMMIT_BYTES = 256 * 1024;

/** Events that would make the message too large are stored as a blob, whose hash the chain then covers. */
type Message = Omit<Commit, 'events'> & ({ events: DomainEvent[] } | { eventsBlob: string });

export interface LogMessage {
  subject: string;
  seq: number;
  data: Uint8Array;

  headers?: MsgHdrs;
}

export function copyMarkOf({ headers }: LogMessage): string | undefined {
  return headers?.has('Musterlog-Copy') ? headers.get('Musterlog-Copy') : undefined;
}

const utf8 = new TextDecoder();

function parse(data: Uint8Array): unknown {
  try {
    return JSON.parse(utf8.decode(data));
  } catch {
    throw new Unreadable('damaged', 'It is not JSON.');
  }
}

export async function encodeCommit(fresh: Commit, blobs: Blobs): Promise<Uint8Array> {
  const commit = stampCommit(fresh);
  const whole = Buffer.from(JSON.stringify(commit));
  if (whole.length <= MAX_COMMIT_BYTES) return whole;
  const { events, ...head } = commit;
  const eventsBlob = await blobs.put(commit.aggregate.ownerId, Buffer.from(JSON.stringify(events)));
  return Buffer.from(JSON.stringify({ ...head, eventsBlob } satisfies Message));
}

/** Throws `Unreadable`, unless it is the object store that fails. */
export async function decodeCommit(data: Uint8Array, sequence: number, blobs: Blobs): Promise<StoredCommit> {
  const message = parse(data) as { eventsBlob?: unknown; aggregate?: { ownerId?: unknown } | null } | null;
  checkFormat(message);
  const stored = { sequence, hash: sha256(data), bytes: data.length };
  if (typeof message?.eventsBlob !== 'string') return { ...stored, commit: readCommit(message) };
  const { eventsBlob, ...head } = message;
  const name = [head.aggregate?.ownerId, eventsBlob].map((part) => (typeof part === 'string' ? part : ''));
  const [ownerId = '', hash = ''] = name;
  const blob = name.every(isToken)
    ? await blobs.get(ownerId, hash).catch((error: unknown) => {
        throw error instanceof DamagedBlob ? new Unreadable('damaged', `${error.message}.`) : error;
      })
    : undefined;
  if (!blob) throw new Unreadable('damaged', 'Its events are missing from the object store.');
  return { ...stored, bytes: blob.length, commit: readCommit({ ...head, events: parse(blob) }) };
}

export async function decodeEntry(message: LogMessage, blobs: Blobs): Promise<LogEntry> {
  const { subject, seq, data } = message;
  const at = aggregateAt(subject);
  try {
    const stored = await decodeCommit(data, seq, blobs);
    const said = stored.commit.aggregate;
    if (
      at.ownerId === subject ||
      (['ownerKind', 'ownerId', 'kind', 'id'] as const).some((part) => said[part] !== at[part])
    )
      throw new Unreadable('damaged', 'It is not at the subject of the aggregate that it names.');
    const copy = copyMarkOf(message);
    return copy === undefined ? stored : { ...stored, copy };
  } catch (error) {
    if (error instanceof Unreadable) return new UnreadableCommit(at, seq, error.flaw, error.message);
    throw error;
  }
}

export function readable(entry: LogEntry): StoredCommit {
  if (entry instanceof UnreadableCommit) throw entry;
  return entry;
}
