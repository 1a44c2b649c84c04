import type { JetStreamManager } from '@nats-io/jetstream';
import { BLOB_BUCKET, BLOB_STREAM } from './subjects.js';

const RECORDS = `$O.${BLOB_BUCKET}.M.`;

export interface ListedObject {
  name: string;
  /** That of the record which names its chunks. */
  subject: string;
}

/** The store's own `list` counts its records first, and waits half a minute for any that is purged meanwhile. */
export async function listObjects({ streams }: JetStreamManager): Promise<ListedObject[]> {
  const { state } = await streams.info(BLOB_STREAM, { subjects_filter: `${RECORDS}>` });
  return Object.keys(state.subjects ?? {}).map((subject) => ({
    subject,
    name: Buffer.from(subject.slice(RECORDS.length), 'base64url').toString(),
  }));
}
