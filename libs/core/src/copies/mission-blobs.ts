import { artefactsOf, refuse, type Commit } from '#domain';
import type { Blobs } from '../ports/blobs.js';

const HASH = /(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/g;

/** The snapshots that this one is stored as a change to. None for any other blob. */
export function parentsOf(blob: Uint8Array): string[] {
  const bytes = Buffer.from(blob.buffer, blob.byteOffset, blob.byteLength);
  if (!/^musterlog-snapshot \d+\n/.test(bytes.toString('latin1', 0, 32))) return [];
  const header = bytes.toString('latin1', 0, Math.max(bytes.indexOf('\n\n'), 0));
  return [...(header.match(/(?<=^parent )[0-9a-f]{64}$/gm) ?? [])];
}

/** Gathers the blobs that some of a mission's commits lead to, and none that came later. */
export class MissionBlobs {
  private readonly mentioned = new Set<string>();
  private readonly needed = new Set<string>();

  constructor(
    private readonly blobs: Blobs,
    private readonly mission: string,
  ) {}

  /** Whatever looks like a hash is looked up, so an event of any kind brings its blobs along. */
  note({ events }: Commit): void {
    for (const hash of JSON.stringify(events).match(HASH) ?? []) this.mentioned.add(hash);
    for (const hash of events.flatMap(artefactsOf)) this.need(hash);
  }

  need(hash: string): void {
    this.mentioned.add(hash);
    this.needed.add(hash);
  }

  /** Throws a `Refusal` where one that is needed is gone. */
  async *contents(): AsyncIterable<{ hash: string; content: Uint8Array }> {
    for (const hash of this.mentioned) {
      const content = await this.blobs.get(this.mission, hash);
      if (content) {
        for (const parent of parentsOf(content)) this.mentioned.add(parent);
        yield { hash, content };
      } else if (this.needed.has(hash)) {
        refuse('conflict', `The artefact ${hash} of ${this.mission} is missing from the object store.`);
      }
    }
  }
}
