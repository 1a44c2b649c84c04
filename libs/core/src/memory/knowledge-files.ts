import {
  knowledgeRef,
  knowledgeScopes,
  known,
  missionRef,
  type KnowledgeFile,
  type KnowledgeScope,
  type Passage,
  type Reading,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Blobs } from '../ports/blobs.js';
import type { KnowledgeLookup } from '../research/index.js';

export interface ScopedFile extends KnowledgeFile {
  scope: KnowledgeScope;
  /** Whose blobs hold its content. */
  owner: string;
}

/** The files as the log has them now, in the order of the scopes, then as they were added. */
export async function knowledgeFiles(
  { knowledge }: Aggregates,
  scopes: KnowledgeScope[],
): Promise<ScopedFile[]> {
  const lists = scopes.map(async (scope) => {
    const ref = knowledgeRef(scope);
    const files = (await knowledge.load(ref))?.files.values() ?? [];
    return [...files].map((file) => ({ ...file, scope, owner: ref.ownerId }));
  });
  return (await Promise.all(lists)).flat();
}

export const encodePassages = (passages: Passage[]): Buffer =>
  Buffer.concat(passages.map(({ text, place }) => Buffer.from(`${JSON.stringify({ text, place })}\n`)));

/** A file's stored passages. They stay as bytes, outside the heap, until one is asked for. */
export class StoredPassages {
  private readonly starts: number[] = [0];

  private constructor(readonly bytes: Buffer) {
    for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, end + 1)) this.starts.push(end + 1);
  }

  static async load(blobs: Blobs, owner: string, { blob }: Reading): Promise<StoredPassages> {
    const { buffer, byteOffset, length } = known(await blobs.get(owner, blob), `the blob ${blob}`);
    return new StoredPassages(Buffer.from(buffer, byteOffset, length));
  }

  get count(): number {
    return this.starts.length - 1;
  }

  at(index: number): Passage {
    return JSON.parse(this.bytes.toString('utf8', this.starts[index], this.starts[index + 1])) as Passage;
  }

  slice(from = 0, count = this.count): Passage[] {
    return Array.from({ length: Math.min(count, this.count - from) }, (_, index) => this.at(from + index));
  }
}

/** What a passage is indexed and embedded by: a paragraph is often only understood with its headings. */
export function searchableText({ text, place }: Passage): string {
  return [place.sheet, ...(place.headings ?? []), text].filter(Boolean).join('\n');
}

/** Lets a mission's reports cite its knowledge files as they cite pages. */
export function citableFiles(aggregates: Aggregates, blobs: Blobs): KnowledgeLookup {
  return async (id, wanted) => {
    const mission = await aggregates.missions.load(missionRef(id));
    const files = mission ? await knowledgeFiles(aggregates, knowledgeScopes(mission)) : [];
    const file = files.find((one) => one.id === wanted);
    if (!file?.reading) return undefined;
    const passages = (await StoredPassages.load(blobs, file.owner, file.reading)).slice();
    return { title: file.name, hash: file.blob, text: passages.map(({ text }) => text).join('\n\n') };
  };
}
