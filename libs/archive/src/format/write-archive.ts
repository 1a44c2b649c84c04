import { createHash } from 'node:crypto';
import { firstLine, FORMAT, type ArchiveKind } from './manifest.js';
import type { Signer } from './signer.js';

export interface Frame {
  kind: string;
  /** Printable ASCII, with no space. */
  labels: string[];
  data: Uint8Array;
}

const NEWLINE = Buffer.from('\n');

export const sha256 = (content: Uint8Array): string => createHash('sha256').update(content).digest('hex');

function bytesOf({ kind, labels, data }: Frame): Uint8Array[] {
  return [Buffer.from(`${[kind, data.length, ...labels].join(' ')}\n`), data, NEWLINE];
}

/**
 * The bytes of an export or a backup, with one frame in memory at a time.
 * @param describe Gives the manifest's own fields, once the frames have ended.
 */
export async function* writeArchive(
  kind: ArchiveKind,
  frames: AsyncIterable<Frame> | Iterable<Frame>,
  signer: Signer,
  describe: () => object = () => ({}),
): AsyncIterable<Uint8Array> {
  const createdAt = new Date().toISOString();
  const first = Buffer.from(firstLine(kind));
  const content = createHash('sha256').update(first);
  const counts = { commits: 0, blobs: 0 };
  yield first;
  for await (const frame of frames) {
    if (frame.kind === 'commit') counts.commits += 1;
    if (frame.kind === 'blob') counts.blobs += 1;
    for (const bytes of bytesOf(frame)) {
      content.update(bytes);
      yield bytes;
    }
  }
  const signed = {
    format: FORMAT,
    kind,
    createdAt,
    signer: signer.publicKey,
    content: content.digest('hex'),
  };
  const manifest = Buffer.from(JSON.stringify({ ...signed, ...counts, ...describe() }));
  yield* bytesOf({ kind: 'manifest', labels: [], data: manifest });
  yield* bytesOf({ kind: 'signature', labels: [], data: Buffer.from(signer.sign(manifest)) });
}
