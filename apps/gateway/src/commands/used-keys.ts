import { setTimeout as delay } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Aggregates, type Bus, type StoredCommit } from '#core';
import { commandIdOf, digest, type Actor, type AggregateRef, Refusal } from '#domain';
import { BUS } from '#platform';

/** Long enough to sit out a restart of the log's server, as the command itself would. */
const PATIENCE_MS = 20_000;
const RETRY_MS = 250;

/** A command as a client sent it. */
export interface Sent {
  to: AggregateRef;
  actor: Actor;
  key: string;
  /** A key counts for one type of command, so a `stop` is never mistaken for a repeat of a `pause`. */
  type: string;
  input: unknown;
}

interface Use {
  commandId: string;
  sequence: number;
  version: number;
}

/** The keys in one aggregate, as far as the commit at this sequence and version. */
interface Seen {
  sequence: number;
  version: number;
  uses: Map<string, Use>;
}

const nameOf = ({ ownerId, kind, id }: AggregateRef): string => `${ownerId} ${kind} ${id}`;

function inKeyOrder(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const keyIdOf = ({ actor, type, key }: Sent): string => commandIdOf(actor, `${type} ${key}`);

/** `KEY.INPUT`, both as digests, so that the log itself says what each key was used for. */
export const commandIdFor = (sent: Sent): string =>
  `${keyIdOf(sent)}.${digest(16, JSON.stringify(sent.input, inKeyOrder))}`;

/** Finds the commit that an idempotency key has made. It reads each commit once, also for the command that follows. */
@Injectable()
export class UsedKeys {
  private readonly known = new LRUCache<string, Seen>({ max: 1000 });

  constructor(
    @Inject(BUS) private readonly bus: Bus,
    private readonly aggregates: Aggregates,
  ) {
    bus.log.onErased((mission) => {
      for (const name of [...this.known.keys()]) if (name.startsWith(`${mission} `)) this.known.delete(name);
    });
  }

  async find(sent: Sent): Promise<Use | undefined> {
    const seen = this.seenOf(sent.to);
    for (const stored of await this.read(sent.to, seen.sequence)) this.take(seen, stored);
    return seen.uses.get(keyIdOf(sent));
  }

  /** Saves a later read. A commit that is not its aggregate's next is passed over. */
  observe(stored: StoredCommit): void {
    const seen = this.seenOf(stored.commit.aggregate);
    if (stored.commit.version === seen.version + 1) this.take(seen, stored);
  }

  private seenOf(ref: AggregateRef): Seen {
    return this.known.get(nameOf(ref)) ?? { sequence: 0, version: 0, uses: new Map() };
  }

  private take(seen: Seen, stored: StoredCommit): void {
    const { commit, sequence } = stored;
    const { aggregate, commandId, version } = commit;
    if (sequence <= seen.sequence) return;
    const keyId = /^(key-\w+)\./.exec(commandId)?.[1];
    if (keyId !== undefined && !seen.uses.has(keyId)) seen.uses.set(keyId, { commandId, sequence, version });
    this.known.set(nameOf(aggregate), Object.assign(seen, { sequence, version }));
    this.aggregates.observe(stored);
  }

  private async read(ref: AggregateRef, afterSequence: number): Promise<StoredCommit[]> {
    for (const deadline = Date.now() + PATIENCE_MS; ;) {
      try {
        return await this.bus.log.read(ref, afterSequence);
      } catch (error) {
        if (error instanceof Refusal || Date.now() > deadline) throw error;
      }
      await delay(RETRY_MS);
    }
  }
}
