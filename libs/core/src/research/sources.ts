import {
  digest,
  flagWarnings,
  listSources,
  noSources,
  Quotable,
  refuse,
  requireRoomForSource,
  SOURCE_LIMITS,
  sourceIdIn,
  sourcesDecider,
  sourcesRef,
  known,
  type Actor,
  type CitedSource,
  type ListedSource,
  type MissionSources,
  type SourceFlag,
  type SourceFlagKind,
  type SourceList,
  type SourcesCommand,
  type SourcesEvent,
  type StoredPage,
} from '#domain';
import { CommandHandler } from '../command-handler.js';
import type { Blobs } from '../ports/blobs.js';
import { DocumentError, type DocumentReader } from '../ports/documents.js';
import type { EventLog } from '../ports/event-log.js';
import { WebError, type FetchedPage, type Web } from './web.js';

/** Finds one of the user's knowledge files. `hash` is a SHA-256 in hex. */
export type KnowledgeLookup = (
  mission: string,
  id: string,
) => Promise<{ title: string; text: string; hash: string } | undefined>;

export interface SourcesParts {
  log: EventLog;
  blobs: Blobs;
  reader: Pick<DocumentReader, 'readPage'>;
  knowledge?: KnowledgeLookup;
  clock?: () => number;
}

export interface FetchRequest {
  url: string;
  actor: Actor;
  /** The same each time that one call is repeated, so that a page that has changed since is not stored twice. */
  key?: string;
  allowedHosts?: readonly string[];
  signal?: AbortSignal;
}

/** A page has one address, however it was typed. */
function addressOf(typed: string): string {
  const text = typed.trim().replace(/^<(.*)>$/, '$1');
  const whole = /^[a-z][a-z0-9+.-]*:(?!\d+(\/|$))/i.test(text) ? text : `https://${text}`;
  if (!URL.canParse(whole)) throw new WebError('refused', 'That is not a URL.');
  const { href } = Object.assign(new URL(whole), { hash: '' });
  if (href.length <= SOURCE_LIMITS.urlLength) return href;
  throw new WebError('refused', `A URL may have ${SOURCE_LIMITS.urlLength} characters.`);
}

/** What each mission has read, and what is known against it. Throws a `Refusal` or a `WebError` to say no. */
export class Sources {
  private readonly handler: CommandHandler<MissionSources, SourcesCommand, SourcesEvent>;

  constructor(private readonly parts: SourcesParts) {
    this.handler = new CommandHandler(parts.log, sourcesDecider, parts.clock);
  }

  async list(mission: string): Promise<SourceList> {
    return listSources(await this.state(mission));
  }

  /** Fetches a page and stores it, or records that it could not be had. Gives the source's id. */
  async fetch(mission: string, web: Web, request: FetchRequest): Promise<string> {
    const { actor, key, allowedHosts, signal } = request;
    const url = addressOf(request.url);
    requireRoomForSource(await this.state(mission));
    const commandId = (...parts: string[]): string | undefined => key && digest(32, key, url, ...parts);
    try {
      const page = await this.keep(mission, url, await web.fetch(url, { allowedHosts, signal }), signal);
      const state = await this.send(mission, { type: 'store', page }, actor, commandId(page.finalUrl));
      const id = sourceIdIn(state, page);
      if (state.sources.has(id)) return id;
      const earlier = [...state.sources.values()].findLast(({ finalUrl }) => finalUrl === page.finalUrl);
      return known(earlier, `a source for ${url}`).id;
    } catch (error) {
      if (signal?.aborted) throw new WebError('stopped', 'The fetch was stopped.');
      const failed = error instanceof DocumentError ? new WebError('unreadable', error.message) : error;
      if (!(failed instanceof WebError)) throw failed;
      const { code: kind, message: reason } = failed;
      if (kind === 'dead' || kind === 'blocked' || kind === 'unreadable')
        await this.send(
          mission,
          { type: 'recordFailure', failure: { url, kind, reason } },
          actor,
          commandId(),
        );
      throw failed;
    }
  }

  /** Those of the ids that exist, with their texts. */
  async cited(mission: string, ids: Iterable<string>): Promise<Map<string, CitedSource>> {
    const state = await this.state(mission);
    const pages = new Map(listSources(state).sources.map((source) => [source.id, source]));
    const found = new Map<string, CitedSource>();
    for (const id of new Set(ids)) {
      const page = pages.get(id);
      const file = id.startsWith('doc-') ? await this.parts.knowledge?.(mission, id) : undefined;
      if (page) found.set(id, await this.citedPage(mission, page, pages.get(page.replacedBy ?? '')));
      if (!file) continue;
      const { title, hash, text } = file;
      found.set(id, {
        id,
        title,
        hash,
        text: new Quotable(text),
        primary: true,
        warnings: flagWarnings(state, id),
      });
    }
    return found;
  }

  async get(mission: string, id: string): Promise<CitedSource> {
    const source = (await this.cited(mission, [id])).get(id);
    return source ?? refuse('notFound', `There is no source ${id}. list_sources gives the ids.`);
  }

  /** A contradiction is recorded only if its quotation is in the other source. */
  async flag(mission: string, flag: SourceFlag, actor: Actor): Promise<void> {
    await this.get(mission, flag.source);
    if (flag.against) {
      const { source, quotation } = flag.against;
      const problem = (await this.get(mission, source)).text.problemWith(quotation);
      if (problem) refuse('invalid', `${source}: ${problem}`);
    }
    await this.send(mission, { type: 'flag', flag }, actor);
  }

  async withdrawFlag(mission: string, source: string, kind: SourceFlagKind, actor: Actor): Promise<void> {
    await this.get(mission, source);
    if ((await this.state(mission)).flags.length > 0)
      await this.send(mission, { type: 'withdrawFlag', source, kind }, actor);
  }

  private async state(mission: string): Promise<MissionSources> {
    return (await this.handler.load(sourcesRef(mission))) ?? noSources();
  }

  private async send(
    mission: string,
    command: SourcesCommand,
    actor: Actor,
    commandId?: string,
  ): Promise<MissionSources> {
    const result = await this.handler.execute(sourcesRef(mission), command, { actor, commandId });
    if (!result.ok) throw result.refusal;
    return result.state;
  }

  /** The blobs are durable before the event that names them. */
  private async keep(
    mission: string,
    url: string,
    fetched: FetchedPage,
    signal?: AbortSignal,
  ): Promise<StoredPage> {
    const { blobs, reader } = this.parts;
    const { finalUrl, contentType, content } = fetched;
    const read = await reader.readPage({ url: finalUrl, contentType, content }, { signal });
    if (read.text.trim() === '')
      throw new WebError('unreadable', 'The page has no text. It may need a browser to run its scripts.');
    const published = Date.parse(read.publishedAt ?? '');
    return {
      ...{ url, finalUrl, contentType, title: read.title, canonicalUrl: read.canonicalUrl },
      // Sites write the year 1 or 1970 where they have no date.
      publishedAt: published > 86_400_000 ? published : undefined,
      hash: await blobs.put(mission, content),
      bytes: content.length,
      textHash: await blobs.put(mission, Buffer.from(read.text)),
    };
  }

  private async citedPage(mission: string, page: ListedSource, newer?: ListedSource): Promise<CitedSource> {
    const textOf = async ({ id, textHash }: ListedSource): Promise<Quotable> =>
      new Quotable(
        new TextDecoder().decode(known(await this.parts.blobs.get(mission, textHash), `the text of ${id}`)),
      );
    const { id, title, hash, primary, warnings, finalUrl: url, fetchedAt: at } = page;
    return {
      ...{ id, title, hash, primary, warnings, fetched: { url, at } },
      text: await textOf(page),
      newer: newer && { id: newer.id, text: await textOf(newer) },
    };
  }
}
