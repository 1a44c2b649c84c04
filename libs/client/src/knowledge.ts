import { setTimeout as sleep } from 'node:timers/promises';
import { found, MusterlogError } from './errors.js';
import type { SearchMode } from './generated/inputs.js';
import type { KnowledgeFile, Passages } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { allPages, route, type Transport } from './transport.js';
import { allOf } from './all-of.js';

/** Whose files: a stored team's, by its id or name, or a mission's. */
export type KnowledgeOwner = { team: string } | { mission: string };

const LOOK_MS = { first: 100, longest: 1000 };

/** The files that agents search. A `file` is a file's id or its name. */
export class Knowledge {
  constructor(private readonly transport: Transport) {}

  /**
   * Stores a file, in place of any of that name. It is read afterwards: see `watch`.
   * @param owner `start` is the idempotency key with which a mission is about to be started.
   */
  async add(
    owner: KnowledgeOwner | { start: string },
    name: string,
    content: Uint8Array,
    options?: CallOptions,
  ): Promise<{ id: string; owner: KnowledgeOwner }> {
    const to = route(['knowledge'], { ...owner, name });
    const { id, ...stored } = await this.transport.upload<{ id: string } & KnowledgeOwner>(
      'PUT',
      to,
      content,
      options,
    );
    return { id, owner: stored };
  }

  /** Stores files, and resolves once agents can search them all. One that cannot be read throws `BAD_USER_INPUT`. */
  async addAll(
    to: KnowledgeOwner | { start: string },
    files: { name: string; content: Uint8Array }[],
    options?: CallOptions,
  ): Promise<void> {
    const added = [];
    for (const { name, content } of files) added.push(await this.add(to, name, content, options));
    if (!added[0]) return;
    for await (const now of this.watch(
      added[0].owner,
      added.map(({ id }) => id),
      options,
    )) {
      const failed = now.find(({ status }) => status === 'failed');
      if (failed) throw new MusterlogError('BAD_USER_INPUT', `${failed.name}: ${failed.problem ?? ''}`);
      if (now.every(({ status }) => status !== 'reading')) return;
    }
  }

  /** As they were added. A mission's list does not have its team's files. */
  list(owner: KnowledgeOwner, options?: CallOptions): AsyncIterable<KnowledgeFile> {
    return allPages(
      async (after) => (await this.transport.query('knowledge', { ...owner, after }, options)).knowledge,
    );
  }

  /** The files with these ids, again and again. It throws `NOT_FOUND` if one is removed, and never ends by itself. */
  async *watch(
    owner: KnowledgeOwner,
    ids: string[],
    { signal }: CallOptions = {},
  ): AsyncGenerator<KnowledgeFile[], never> {
    for (let pause = LOOK_MS.first; ; pause = Math.min(pause * 1.5, LOOK_MS.longest)) {
      const all = await allOf(this.list(owner, { signal }));
      yield ids.map((id) => found(all.find((file) => file.id === id) ?? null, 'file', id));
      await sleep(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }

  /** Best first. A mission's search covers its team's files too. */
  async search(
    owner: KnowledgeOwner,
    query: string,
    { signal, ...more }: { file?: string; mode?: SearchMode; limit?: number } & CallOptions = {},
  ): Promise<Passages> {
    return (await this.transport.query('searchKnowledge', { ...more, ...owner, query }, { signal }))
      .searchKnowledge;
  }

  /** A file's passages in order. `from` counts from 1. */
  async read(
    owner: KnowledgeOwner,
    file: string,
    { signal, ...more }: { from?: number; limit?: number } & CallOptions = {},
  ): Promise<Passages> {
    return (await this.transport.query('readKnowledge', { ...more, ...owner, file }, { signal }))
      .readKnowledge;
  }

  /** The original. */
  async download(owner: KnowledgeOwner, file: string, options?: CallOptions): Promise<Buffer> {
    return (await this.transport.download(route(['knowledge', file.normalize()], owner), options)).content;
  }

  remove(owner: KnowledgeOwner, file: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('removeKnowledge', { ...options, ...owner, file });
  }
}
