import { Injectable } from '@nestjs/common';
import { ReadModels, type ListedDocuments, type LoggedEvent, type Match, type Slice } from '#read-models';
import { ApiError } from '../api-error.js';
import type { Event } from '../schema/activity.js';
import { DEFAULT_PAGE, MAX_PAGE, type HistoryArgs, type Page, type PageArgs } from '../schema/paging.js';
import type { CostsArgs, EventsArgs } from '../schema/queries.js';
import { Cursors } from './cursors.js';

export function limitOf({ first = DEFAULT_PAGE }: PageArgs): number {
  if (first < 1 || first > MAX_PAGE)
    throw new ApiError('BAD_USER_INPUT', `first: ask for 1 to ${MAX_PAGE} items.`);
  return first;
}

/** An empty page keeps the cursor that it was asked with, so that a client can come back for more. */
export function paged<Item, Node>(
  { items, more }: Slice<Item>,
  { after }: PageArgs,
  cursorOf: (item: Item) => string,
  nodeOf: (item: Item) => Node,
): Page<Node> {
  const last = items.at(-1);
  return {
    nodes: items.map(nodeOf),
    pageInfo: { hasNextPage: more, endCursor: last ? cursorOf(last) : after },
  };
}

@Injectable()
export class Pages {
  constructor(
    private readonly store: ReadModels,
    private readonly cursors: Cursors,
  ) {}

  async of<Name extends keyof ListedDocuments>(
    name: Name,
    match: Match<ListedDocuments[Name]>,
    args: HistoryArgs,
  ): Promise<Page<ListedDocuments[Name]>> {
    const found = await this.store.list(name, match, {
      ...this.range(name, args),
      newestFirst: args.newestFirst,
    });
    return paged(
      found,
      args,
      ({ order }) => this.cursors.write(name, order),
      (document) => document,
    );
  }

  async costs(mission: string, args: CostsArgs) {
    const found = await this.store.costs(mission, args.by, this.range(args.by, args));
    return paged(
      found,
      args,
      ({ key }) => this.cursors.write(args.by, key),
      ({ key, usage }) => ({ key: key || null, usage }),
    );
  }

  async events(mission: string, args: EventsArgs): Promise<Page<Event>> {
    const after = args.after === undefined ? { sequence: 0 } : this.cursors.placeOf(args.after);
    const found = await this.store.events(mission, after, { ...args, limit: limitOf(args) });
    return paged(
      found,
      args,
      (event) => this.cursors.afterEvent(mission, event),
      (event) => this.eventOf(event),
    );
  }

  eventOf({ json, ...event }: LoggedEvent): Event {
    return { ...event, cursor: this.cursors.afterEvent(event.owner, event), data: JSON.parse(json) };
  }

  private range(kind: string, args: PageArgs): { limit: number; after?: string } {
    return {
      limit: limitOf(args),
      after: args.after === undefined ? undefined : this.cursors.read(kind, args.after),
    };
  }
}
