import { LRUCache } from 'lru-cache';
import {
  knowledgeFiles,
  MAX_PASSAGES,
  MAX_QUERY_CHARACTERS,
  StoredPassages,
  type Aggregates,
  type Blobs,
  type Embedder,
  type FoundPassage,
  type Ingestion,
  type KnowledgeSearch,
  type Passages,
  type ReadQuery,
  type ScopedFile,
  type SearchQuery,
} from '#core';
import { known, refuse } from '#domain';
import { fuse, type Hit } from './best.js';
import { IndexCache } from './index-cache.js';
import { searchText, TextIndex } from './text-index.js';
import { searchVectors, VectorPart } from './vector-index.js';

/** How far down each ranking is read before the two are fused. */
const DEPTH = 50;
const QUERY_MS = 20_000;
/** How often a file whose embedding failed is tried again, while it is being searched. */
const RETRY_MS = 5 * 60_000;

interface Indexed {
  passages: StoredPassages;
  index: TextIndex;
}

function fileNamed(files: ScopedFile[], wanted: string): ScopedFile {
  const name = wanted.replace(/^\.knowledge\//, '').normalize();
  const names = files
    .map((file) => `${file.id} (${file.name})`)
    .slice(0, 50)
    .join(', ');
  return (
    files.find((file) => file.id === name || file.name === name) ??
    refuse('notFound', `There is no file "${wanted}". The files are: ${names || 'none'}.`)
  );
}

function noteOn({ name, failure, progress }: ScopedFile): string {
  return failure
    ? `${name} could not be read: ${failure.message}`
    : `${name} is still being read (${Math.round(progress * 100)}%).`;
}

/**
 * Answers from the log and its blobs alone: each query first reads which files there are, and what is cached never
 * changes. So every copy gives the same answers.
 */
export class KnowledgeIndex implements KnowledgeSearch {
  private readonly texts = new IndexCache<Indexed>(
    ({ passages, index }) => passages.bytes.length + index.bytes,
  );
  private readonly vectors = new IndexCache<VectorPart>(({ bytes }) => bytes);
  private readonly ordered = new LRUCache<string, true>({ max: 10_000, ttl: RETRY_MS });

  constructor(
    private readonly aggregates: Aggregates,
    private readonly blobs: Blobs,
    private readonly ingestion: Pick<Ingestion, 'isOwed' | 'order'>,
    private readonly embedder: Embedder | undefined,
  ) {}

  async search({ scopes, query, limit, file: only, mode = 'both' }: SearchQuery): Promise<Passages> {
    if (query.trim() === '' || query.length > MAX_QUERY_CHARACTERS)
      refuse('invalid', `A query has 1 to ${MAX_QUERY_CHARACTERS} characters.`);
    if (mode === 'embeddings' && !this.embedder)
      refuse('invalid', 'No embedding model is set. Name one in MUSTERLOG_EMBEDDING_MODEL.');
    const all = await knowledgeFiles(this.aggregates, scopes);
    const wanted = only === undefined ? all : [fileNamed(all, only)];
    const files = wanted.filter(({ reading }) => reading);
    const notes = wanted.filter(({ reading }) => !reading).map(noteOn);

    const indexed: Indexed[] = [];
    for (const file of files) indexed.push(await this.indexOf(file));
    const lists = [
      mode === 'embeddings'
        ? []
        : searchText(
            indexed.map(({ index }) => index),
            query,
            DEPTH,
          ),
      mode === 'text' ? [] : await this.byMeaning(files, query, notes),
    ];
    const passages = fuse(lists)
      .slice(0, Math.min(limit, MAX_PASSAGES))
      .map(({ file, passage }) =>
        found(known(files[file], 'a file'), known(indexed[file], 'an index'), passage),
      );
    return { passages, notes };
  }

  async read({ scopes, file: name, from, limit }: ReadQuery): Promise<Passages> {
    const file = fileNamed(await knowledgeFiles(this.aggregates, scopes), name);
    if (!file.reading) refuse('conflict', noteOn(file));
    const indexed = await this.indexOf(file);
    const { count } = indexed.passages;
    if (from < 1 || from > count) refuse('invalid', `${file.name} has passages 1 to ${count}.`);
    const length = Math.min(limit, MAX_PASSAGES, count - from + 1);
    return {
      passages: Array.from({ length }, (_, index) => found(file, indexed, from - 1 + index)),
      notes: file.reading.warnings,
    };
  }

  /** For the indexes that are in memory. Any other is built from its blob at its next search. */
  async replay(kind: 'rebuild' | 'check'): Promise<{ count: number; differing: string[] }> {
    const texts = await this.texts.rebuild(kind === 'rebuild');
    const vectors = await this.vectors.rebuild(kind === 'rebuild');
    return { count: texts.count + vectors.count, differing: [...texts.differing, ...vectors.differing] };
  }

  forget(owner: string): void {
    this.texts.forget(owner);
    this.vectors.forget(owner);
  }

  private indexOf({ owner, reading }: ScopedFile): Promise<Indexed> {
    const stored = known(reading, 'passages');
    return this.texts.get(owner, stored.blob, async () => {
      const passages = await StoredPassages.load(this.blobs, owner, stored);
      return { passages, index: await TextIndex.of(passages) };
    });
  }

  /** A file takes part once it is embedded whole. Until then, and if the model fails, full text still finds it. */
  private async byMeaning(files: ScopedFile[], query: string, notes: string[]): Promise<Hit[]> {
    const { embedder } = this;
    if (!embedder) return [];
    const parts = await Promise.all(files.map((file) => this.partsOf(file, notes)));
    if (parts.every(({ length }) => length === 0)) return [];
    try {
      const [vector] = await embedder.embed([query], AbortSignal.timeout(QUERY_MS));
      return searchVectors(parts, known(vector, "the query's vector"), DEPTH);
    } catch (error) {
      notes.push(`Only full text was searched: ${error instanceof Error ? error.message : String(error)}`);
      return [];
    }
  }

  private async partsOf(file: ScopedFile, notes: string[]): Promise<VectorPart[]> {
    const { id, name, owner, scope, embedding } = file;
    if (!this.ingestion.isOwed(file)) {
      const load = ({ blob, count }: { blob: string; count: number }): Promise<VectorPart> =>
        this.vectors.get(
          owner,
          blob,
          async () => new VectorPart(known(await this.blobs.get(owner, blob), blob), count),
        );
      return Promise.all(embedding?.parts.map(load) ?? []);
    }
    notes.push(
      `${name} is searched by full text alone. ${embedding?.problem ?? 'It is still being embedded.'}`,
    );
    // It may have been read before the model was set, or under another one.
    if (!this.ordered.has(id)) await this.ingestion.order(scope, file);
    this.ordered.set(id, true, { noUpdateTTL: true });
    return [];
  }
}

function found({ id, name }: ScopedFile, { passages }: Indexed, index: number): FoundPassage {
  return { ...passages.at(index), file: id, name, number: index + 1, of: passages.count };
}
