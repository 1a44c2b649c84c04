import type { LogArchive, StackRecord } from '#core';
import { Malformed } from '../format/archive-file.js';
import type { Signer } from '../format/signer.js';
import { sha256, writeArchive, type Frame } from '../format/write-archive.js';

function labelsOf(record: StackRecord): string[] {
  switch (record.kind) {
    case 'commit':
      return [record.subject, ...(record.mark ? [record.mark] : [])];
    case 'blob':
      return [record.owner, sha256(record.data)];
    case 'bucket':
      return [record.bucket];
    case 'entry':
      return [record.bucket, record.key];
  }
}

/** Undefined for the manifest and the signature. */
export function recordOf({ kind, labels, data }: Frame): StackRecord | undefined {
  const [first = '', second = ''] = labels.map(decodeURIComponent);
  if (kind === 'manifest' || kind === 'signature') return undefined;
  if (kind === 'blob') return { kind, owner: first, data };
  if (kind === 'commit' && first.startsWith('log.'))
    return { kind, subject: first, mark: second === 'open' || second === 'done' ? second : undefined, data };
  if (kind === 'bucket' && first.startsWith('musterlog-')) return { kind, bucket: first, data };
  if (kind === 'entry' && first.startsWith('musterlog-')) return { kind, bucket: first, key: second, data };
  throw new Malformed(`It has a frame of the kind "${kind}" that no backup of this release has.`);
}

export function backUp(archive: LogArchive, signer: Signer): AsyncIterable<Uint8Array> {
  async function* frames(): AsyncIterable<Frame> {
    for await (const record of archive.everything())
      yield { kind: record.kind, labels: labelsOf(record).map(encodeURIComponent), data: record.data };
  }
  return writeArchive('backup', frames(), signer);
}
