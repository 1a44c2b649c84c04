import { randomUUID } from 'node:crypto';
import { JetStreamApiError } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import { CONFLICT_CODES, type Requests } from './requests.js';
import { BLOB_BUCKET, BLOB_STREAM } from './subjects.js';

const CHUNK_BYTES = 128 * 1024;

const base64Url = (bytes: Buffer): string =>
  bytes.toString('base64').replaceAll('+', '-').replaceAll('/', '_');

/**
 * Stores an object in the object store's own format: its chunks, and then the record that names them. The store's
 * writer removes the chunks when the record goes unacknowledged, though it may be stored, which leaves an empty object.
 * @param revision That of the record to replace, or 0.
 * @returns False where another writer's record came first.
 */
export async function writeObject(
  requests: Requests,
  { name, hash, content }: { name: string; hash: string; content: Uint8Array },
  revision: number,
): Promise<boolean> {
  const nuid = randomUUID();
  const chunkSubject = `$O.${BLOB_BUCKET}.C.${nuid}`;
  const removeChunks = (): Promise<unknown> =>
    requests
      .ask(`$JS.API.STREAM.PURGE.${BLOB_STREAM}`, JSON.stringify({ filter: chunkSubject }))
      .catch(() => undefined);
  try {
    for (let from = 0; from < content.length; from += CHUNK_BYTES) {
      const { error } = await requests.ask(chunkSubject, content.subarray(from, from + CHUNK_BYTES));
      if (error) throw new JetStreamApiError(error);
    }
  } catch (error) {
    await removeChunks();
    throw error;
  }

  const record = {
    bucket: BLOB_BUCKET,
    name,
    nuid,
    size: content.length,
    chunks: Math.ceil(content.length / CHUNK_BYTES),
    digest: `SHA-256=${base64Url(Buffer.from(hash, 'hex'))}`,
    mtime: new Date().toISOString(),
    deleted: false,
    options: { max_chunk_size: CHUNK_BYTES },
  };
  const terms = headers();
  terms.set('Nats-Rollup', 'sub');
  terms.set('Nats-Expected-Last-Subject-Sequence', String(revision));
  const subject = `$O.${BLOB_BUCKET}.M.${base64Url(Buffer.from(name))}`;
  const { error } = await requests.ask(subject, JSON.stringify(record), terms);
  if (!error) return true;
  // Only a refusal shows that no record names them.
  await removeChunks();
  if (CONFLICT_CODES.includes(error.err_code)) return false;
  throw new JetStreamApiError(error);
}
