import { LRUCache } from 'lru-cache';
import type { EventLog } from '#core';
import { foldCommit, type AggregateRef, type Commit, type Decider, type DomainEvent } from '#domain';

const nameOf = ({ ownerId, id }: AggregateRef): string => `${ownerId}/${id}`;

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
    const state = (await this.log.read(aggregate, 0))
      .filter(({ commit }) => commit.version < version)
      .reduce<State | undefined>(
        (folded, { commit }) => foldCommit(this.decider, folded, commit as Commit<Event>),
        undefined,
      );
    this.cache.set(nameOf(aggregate), { version: version - 1, state });
    return state;
  }

  remember({ aggregate, version }: Commit, state: State): void {
    this.cache.set(nameOf(aggregate), { version, state });
  }
}
