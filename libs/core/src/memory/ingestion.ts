import {
  digest,
  known,
  knowledgeRef,
  type KnowledgeCommand,
  type KnowledgeFile,
  type KnowledgeScope,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Bus } from '../ports/bus.js';
import { DocumentError, type DocumentReader } from '../ports/documents.js';
import type { Embedder } from '../ports/models.js';
import type { Order, OrderContext, OrderResult } from '../ports/work-queue.js';
import { ENGINE } from '../post-office.js';
import { FILE_QUEUE } from '../queues.js';
import { encodePassages, searchableText, StoredPassages } from './knowledge-files.js';
import { quantise } from './vectors.js';

/** Passages that are embedded between two commits, and so the most that a crash makes anyone pay for twice. */
const PART = 256;
const PROGRESS_MS = 1000;
/** Runners lost while reading one file, before it is given up. */
const MOST_TRIES = 8;

/** Reads and embeds knowledge files. All that it has done is in the log, so any copy can go on from there. */
export class Ingestion {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly bus: Pick<Bus, 'blobs' | 'queue'>,
    private readonly reader: DocumentReader,
    private readonly embedder: Embedder | undefined,
  ) {}

  /** Whether it lacks passages, or vectors of the present model. */
  isOwed({ reading, failure, embedding }: KnowledgeFile): boolean {
    if (!reading) return !failure;
    const { embedder } = this;
    return !!embedder && (embedding?.model !== embedder.model || embedding.done < reading.passages);
  }

  order(scope: KnowledgeScope, { id, added }: Pick<KnowledgeFile, 'id' | 'added'>): Promise<void> {
    const job = `${id}-${added}-${digest(8, this.embedder?.model ?? '')}`;
    return this.bus.queue.publish(FILE_QUEUE, { kind: 'file', scope, file: id, job });
  }

  async run(order: Order, { deliveries, draining }: OrderContext): Promise<OrderResult> {
    if (order.kind !== 'file') return 'done';
    const { scope } = order;
    try {
      let file = (await this.aggregates.knowledge.load(knowledgeRef(scope)))?.files.get(order.file);
      if (file && !file.reading && !file.failure) file = await this.read(scope, file, deliveries, draining);
      if (file && this.embedder && this.isOwed(file)) await this.embed(scope, file, this.embedder, draining);
      return 'done';
    } catch (error) {
      if (draining.aborted) return 'again';
      throw error;
    }
  }

  /** Resolves with the file afterwards, or undefined where it has been removed. */
  private async record(
    scope: KnowledgeScope,
    news: Extract<KnowledgeCommand, { file: string }>,
  ): Promise<KnowledgeFile | undefined> {
    const result = await this.aggregates.knowledge.execute(knowledgeRef(scope), news, { actor: ENGINE });
    return result.ok ? result.state.files.get(news.file) : undefined;
  }

  private async read(
    scope: KnowledgeScope,
    { id: file, name, blob }: KnowledgeFile,
    deliveries: number,
    signal: AbortSignal,
  ): Promise<KnowledgeFile | undefined> {
    const { ownerId } = knowledgeRef(scope);
    let reportedAt = Date.now();
    const onProgress = (fraction: number): void => {
      if (Date.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = Date.now();
      const progress = Math.floor(fraction * 20) / 20;
      this.record(scope, { type: 'fileProgressed', file, progress }).catch(() => undefined);
    };
    try {
      if (deliveries > MOST_TRIES)
        throw new DocumentError(
          'tooSlow',
          `Reading it was cut short ${MOST_TRIES} times. The memory service's log says why.`,
        );
      const content = known(await this.bus.blobs.get(ownerId, blob), `the blob ${blob}`);
      const { format, passages, warnings } = await this.reader.read(
        { name, content },
        { signal, onProgress },
      );
      const stored = await this.bus.blobs.put(ownerId, encodePassages(passages));
      const reading = { format, warnings, passages: passages.length, blob: stored };
      return await this.record(scope, { type: 'fileRead', file, reading });
    } catch (error) {
      if (!(error instanceof DocumentError)) throw error;
      return this.record(scope, { type: 'fileFailed', file, code: error.code, message: error.message });
    }
  }

  private async embed(
    scope: KnowledgeScope,
    start: KnowledgeFile,
    embedder: Embedder,
    signal: AbortSignal,
  ): Promise<void> {
    const { ownerId } = knowledgeRef(scope);
    const about = { file: start.id, model: embedder.model };
    const passages = await StoredPassages.load(this.bus.blobs, ownerId, known(start.reading, 'passages'));
    for (let file: KnowledgeFile | undefined = start; file?.reading && this.isOwed(file);) {
      const from: number = file.embedding?.model === embedder.model ? file.embedding.done : 0;
      let vectors: Float32Array[];
      try {
        vectors = await embedder.embed(passages.slice(from, PART).map(searchableText), signal);
      } catch (error) {
        signal.throwIfAborted();
        const message = error instanceof Error ? error.message : String(error);
        await this.record(scope, { type: 'embeddingFailed', ...about, message });
        return;
      }
      const blob = await this.bus.blobs.put(ownerId, quantise(vectors));
      file = await this.record(scope, {
        type: 'passagesEmbedded',
        ...about,
        from,
        count: vectors.length,
        blob,
      });
    }
  }
}
