import { LRUCache } from 'lru-cache';
import type { EventLog } from '#core';
import {
  foldCommit,
  type AggregateRef,
  type Commit,
  type Decider,
  type DomainEvent,
  Unreadable,
} from '#domain';

const nameOf = ({ ownerId, id }: AggregateRef): string => `${ownerId}/${id}`;

/** The log could not be reached, which says nothing against the commit in hand. */
export class LogOutage extends Error {}

/** The states of one kind of aggregate, as they were at a given commit and never later. */
export class Folds<State, Event extends DomainEvent> {
  private readonly cache = new LRUCache<string, { version: number; state: State | undefined }>({ max: 1000 });

  constructor(
    private readonly log: EventLog,
    private readonly decider: Pick<Decider<State, never, Event>, 'evolve'>,
  ) {}

  async before({ aggregate, version }: Commit): Promise<State | undefined> {
    if (version === 1) return undefined;
    const cached = this.cache.get(nameOf(aggregate));
    if (cached?.version === version - 1) return cached.state;
    const earlier = await this.log.read(aggregate, 0, version - 1).catch((cause: unknown) => {
      throw cause instanceof Unreadable ? cause : new LogOutage('The log could not be read', { cause });
    });
    const state = earlier.reduce<State | undefined>(
      (folded, { commit }) => foldCommit(this.decider, folded, commit as Commit<Event>),
      undefined,
    );
    this.cache.set(nameOf(aggregate), { version: version - 1, state });
    return state;
  }

  forget(ownerId: string): void {
    for (const name of [...this.cache.keys()]) if (name.startsWith(`${ownerId}/`)) this.cache.delete(name);
  }

  remember({ aggregate, version }: Commit, state: State): void {
    this.cache.set(nameOf(aggregate), { version, state });
  }
}
