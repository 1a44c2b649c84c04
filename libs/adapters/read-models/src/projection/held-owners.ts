import type { mongo } from 'mongoose';
import type { UnreadableCommit } from '#core';
import type { Collections } from '../collections.js';
import type { MissionDocument, ParkedDocument } from '../documents.js';
import type { Changes } from './changes.js';

/** The owners whose projection has stopped at a commit. A transaction changes a copy, which it keeps if it succeeds. */
export class HeldOwners {
  private readonly changed = new Set<string>();

  constructor(
    readonly parked: Map<string, ParkedDocument>,
    /** The one whose commits are being tried again. */
    public resuming?: string,
  ) {}

  copy(): HeldOwners {
    return new HeldOwners(new Map(this.parked), this.resuming);
  }

  holds(owner: string): boolean {
    return this.parked.has(owner) && this.resuming !== owner;
  }

  /** An open mission then waits, so that whoever follows it is told. */
  async park(shard: number, unreadable: UnreadableCommit, changes: Changes): Promise<void> {
    const { aggregate, sequence, flaw, why } = unreadable;
    const { ownerId } = aggregate;
    this.set(ownerId, { _id: ownerId, shard, sequence, aggregate, flaw, why });
    this.resuming = undefined;
    const reason = `${unreadable.message} Nothing after it is shown. See \`musterlog parked\`.`;
    await onMission(changes, ownerId, ({ beforeParking, status, waitingFor, endedAt, ...mission }) => ({
      beforeParking: beforeParking ?? { status, waitingFor, reason: mission.reason },
      reason,
      ...(endedAt === null && { status: 'waiting', waitingFor: 'person' }),
    }));
  }

  /** Call it before each commit is applied. It stays parked, at the next, until it has caught up with its shard. */
  async pass(owner: string, sequence: number, changes: Changes): Promise<void> {
    const parked = this.parked.get(owner);
    if (!parked) return;
    this.set(owner, { ...parked, sequence: sequence + 1 });
    await restore(changes, owner);
  }

  async release(owner: string, changes?: Changes): Promise<void> {
    if (!this.parked.has(owner)) return;
    this.parked.delete(owner);
    this.changed.add(owner);
    if (changes) await restore(changes, owner);
  }

  /** Whether there was anything to write. */
  async write(collections: Collections, session: mongo.ClientSession): Promise<boolean> {
    for (const _id of this.changed) {
      const parked = this.parked.get(_id);
      if (parked) await collections.of('parked').replaceOne({ _id }, parked, { session, upsert: true });
      else await collections.of('parked').deleteOne({ _id }, { session });
    }
    return this.changed.size > 0;
  }

  private set(owner: string, parked: ParkedDocument): void {
    this.parked.set(owner, parked);
    this.changed.add(owner);
  }
}

async function onMission(
  changes: Changes,
  owner: string,
  fields: (mission: MissionDocument) => Partial<MissionDocument>,
): Promise<void> {
  if (await changes.has('missions', owner)) await changes.update('missions', owner, fields);
}

function restore(changes: Changes, owner: string): Promise<void> {
  return onMission(changes, owner, ({ beforeParking }) => ({ ...beforeParking, beforeParking: null }));
}
