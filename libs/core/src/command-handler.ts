import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import {
  foldCommit,
  LOG_FORMAT,
  Refusal,
  type Actor,
  type AggregateRef,
  type Cause,
  type Commit,
  type Decider,
  type DomainEvent,
  Erased,
  checkFollows,
} from '#domain';
import { fullDiskIn } from './full-disk.js';
import { UnreadableCommit, type EventLog, type StoredCommit } from './ports/event-log.js';

export interface Envelope {
  actor: Actor;
  /** A command whose id the aggregate has already stored changes nothing. Random if left out. */
  commandId?: string;
  cause?: Cause;
}

export interface Accepted<State, Event> {
  ok: true;
  state: State;
  /** Empty for a no-op, and for a command that had been stored before. */
  events: Event[];
  /** The aggregate's last commit, which is at or after this command's. */
  version: number;
  sequence: number;
}
export type Executed<State, Event> = Accepted<State, Event> | { ok: false; refusal: Refusal };

type Watcher<State> = (before: State, after: State) => void;

interface Folded<State> {
  state: State | undefined;
  version: number;
  sequence: number;
  hash: string | null;
  commandIds: Set<string>;
  bytes: number;
  copy?: string;
}

const CACHE_BYTES = 64 * 1024 * 1024;
/** Long enough to sit out a restart of the log's server. */
const PATIENCE_MS = 20_000;

const keyOf = ({ ownerId, id }: AggregateRef): string => `${ownerId}/${id}`;

/** Load, fold, decide, append; on a conflict, catch up and decide again. Every service writes through this. */
export class CommandHandler<State, Command, Event extends DomainEvent> {
  private readonly cache = new LRUCache<string, Folded<State>>({ max: 5000, maxSize: CACHE_BYTES });
  private readonly queues = new Map<string, Promise<unknown>>();
  /** Reads that have not begun. Whoever asks meanwhile is served as well by one of those as by a read of its own. */
  private readonly waitingReads = new Map<string, Promise<State | undefined>>();
  private readonly watchers: Watcher<State>[] = [];

  constructor(
    private readonly log: Pick<EventLog, 'append' | 'read'> & Partial<Pick<EventLog, 'onErased'>>,
    private readonly decider: Decider<State, Command, Event>,
    private readonly clock: () => number = Date.now,
  ) {
    log.onErased?.((mission) => this.forget(mission));
  }

  /** The state as this process last saw it. */
  peek(ref: AggregateRef): State | undefined {
    return this.cache.get(keyOf(ref))?.state;
  }

  /** That of `peek`'s state. */
  versionOf(ref: AggregateRef): number {
    return this.cache.get(keyOf(ref))?.version ?? 0;
  }

  /** The present state. With `atLeast`, a cached one of that version or later will do. */
  load(ref: AggregateRef, atLeast = Infinity): Promise<State | undefined> {
    const key = keyOf(ref);
    const cached = this.cache.get(key);
    if (cached && cached.version >= atLeast) return Promise.resolve(cached.state);
    if (atLeast === Infinity) return this.waitingReads.get(key) ?? this.readAfresh(ref);
    return this.inTurn(ref, async (folded) => {
      if (folded.version < atLeast) await this.catchUp(ref, folded);
      return folded.state;
    });
  }

  /** Tells of each commit that this process folds, but for an aggregate's first, and those in or just after copied history. */
  watch(watcher: Watcher<State>): void {
    this.watchers.push(watcher);
  }

  /** Keeps a cached aggregate current from a commit that the caller has read anyway. */
  observe(stored: StoredCommit): void {
    const { aggregate, version } = stored.commit;
    const key = keyOf(aggregate);
    if (!this.queues.has(key) && version !== (this.cache.peek(key)?.version ?? 0) + 1) return;
    const applied = this.inTurn(aggregate, (folded) => {
      if (version === folded.version + 1) this.apply(folded, stored);
      return Promise.resolve();
    });
    // A commit that cannot be folded fails the next load too, where there is someone to tell.
    applied.catch(() => undefined);
  }

  execute(ref: AggregateRef, command: Command, envelope: Envelope): Promise<Executed<State, Event>> {
    const commandId = envelope.commandId ?? randomUUID();
    return this.inTurn(ref, async (folded) => {
      const deadline = Date.now() + PATIENCE_MS;
      let fresh = false;
      for (;;) {
        if (folded.commandIds.has(commandId)) return this.accepted(folded, []);
        const commit = this.decide(ref, folded, command, { ...envelope, commandId });
        const writes = !(commit instanceof Refusal) && commit.events.length > 0;
        // Nothing is appended for a refusal or a no-op, so nothing would expose a stale cache.
        if (!writes && fresh)
          return commit instanceof Refusal ? { ok: false, refusal: commit } : this.accepted(folded, []);
        try {
          const stored = writes ? await this.log.append(commit, folded.sequence) : undefined;
          if (stored && writes) {
            this.apply(folded, stored);
            return this.accepted(folded, commit.events);
          }
          await this.catchUp(ref, folded);
          fresh = true;
        } catch (error) {
          if (error instanceof Erased) return { ok: false, refusal: error };
          if (error instanceof Refusal || fullDiskIn(error)) throw error;
          // The append may have been stored. The next one then conflicts, and catching up finds its id.
          if (Date.now() > deadline) throw error;
          fresh = false;
          await delay(250);
        }
      }
    });
  }

  private readAfresh(ref: AggregateRef): Promise<State | undefined> {
    const read = this.inTurn(ref, async (folded) => {
      this.waitingReads.delete(keyOf(ref));
      await this.catchUp(ref, folded);
      return folded.state;
    });
    this.waitingReads.set(keyOf(ref), read);
    return read;
  }

  private decide(
    ref: AggregateRef,
    folded: Folded<State>,
    command: Command,
    envelope: Envelope & { commandId: string },
  ): Commit<Event> | Refusal {
    if (folded.copy === 'open')
      return new Refusal(
        'conflict',
        'This mission is still being copied. If its fork or import was cut short, repeat that command, or erase the mission.',
      );
    const { actor, commandId, cause } = envelope;
    const version = folded.version + 1;
    const now = this.clock();
    try {
      const events = this.decider.decide(folded.state, command, { id: ref.id, version, now, actor });
      const at = new Date(now).toISOString();
      return {
        format: LOG_FORMAT,
        aggregate: ref,
        version,
        commandId,
        at,
        actor,
        cause,
        previous: folded.hash,
        events,
      };
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  private accepted({ state, version, sequence }: Folded<State>, events: Event[]): Accepted<State, Event> {
    if (state === undefined) throw new Error('A decider accepted a command without creating its aggregate');
    return { ok: true, state, events, version, sequence };
  }

  private apply(folded: Folded<State>, stored: StoredCommit): void {
    const { commit, sequence, hash, bytes, copy } = stored;
    const before = (copy ?? folded.copy) === undefined ? folded.state : undefined;
    try {
      checkFollows(commit, folded);
      folded.state = foldCommit(this.decider, folded.state, commit as Commit<Event>);
    } catch (error) {
      throw UnreadableCommit.of(stored, error);
    }
    folded.commandIds.add(commit.commandId);
    Object.assign(folded, { version: commit.version, sequence, hash, copy, bytes: folded.bytes + bytes });
    const after = folded.state;
    if (before && after) for (const watcher of this.watchers) watcher(before, after);
  }

  private async catchUp(ref: AggregateRef, folded: Folded<State>): Promise<void> {
    for (const stored of await this.log.read(ref, folded.sequence)) this.apply(folded, stored);
  }

  /** Work that is under way caches its state when it ends, so that is dropped afterwards. */
  private forget(mission: string): void {
    for (const key of [...this.cache.keys(), ...this.queues.keys()]) {
      if (!key.split('/').includes(mission)) continue;
      const drop = (): boolean => this.cache.delete(key);
      drop();
      this.queues.get(key)?.then(drop, drop);
    }
  }

  /** One piece of work at a time for each aggregate, so that commands from one process never conflict. */
  private inTurn<Result>(
    ref: AggregateRef,
    work: (folded: Folded<State>) => Promise<Result>,
  ): Promise<Result> {
    const key = keyOf(ref);
    const run = async (): Promise<Result> => {
      const folded = {
        ...(this.cache.get(key) ?? {
          state: undefined,
          version: 0,
          sequence: 0,
          hash: null,
          commandIds: new Set<string>(),
          bytes: 0,
        }),
      };
      try {
        return await work(folded);
      } finally {
        // The cap on one entry keeps a very long aggregate cached, where it would otherwise be read again at every step.
        if (folded.version > 0)
          this.cache.set(key, folded, { size: Math.min(folded.bytes, CACHE_BYTES / 8) });
        if (this.queues.get(key) === result) this.queues.delete(key);
      }
    };
    const result: Promise<Result> = (this.queues.get(key) ?? Promise.resolve()).then(run, run);
    this.queues.set(key, result);
    return result;
  }
}
