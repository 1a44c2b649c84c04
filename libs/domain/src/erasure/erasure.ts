import type { Actor, AggregateRef } from '../log/commit.js';
import { known, type CommitContext, type Decider } from '../log/decider.js';
import { Refusal, refuse } from '../log/refusal.js';
import { requirePerson } from '../log/agent-callers.js';

/** A mission's tombstone. It is outside the mission's prefix, and in the same shard, so it is projected after it. */
export function erasureRef(mission: string): AggregateRef {
  return { ownerKind: 'erasure', ownerId: mission, kind: 'erasure', id: mission };
}

/** The mission with which an aggregate is erased: its owner, or the one whose reports a webhook was sent. */
export function erasedWith({ ownerKind, ownerId, kind, id }: AggregateRef): string | undefined {
  if (ownerKind === 'mission') return ownerId;
  return kind === 'deliveries' ? id : undefined;
}

export type ErasureReason = 'request' | 'retention';

export interface Erasure {
  reason: ErasureReason;
  by: Actor;
  at: number;
  /** When the last of its messages, blobs and workflow histories was gone. */
  finishedAt?: number;
}

export type ErasureCommand = { type: 'erase'; reason: ErasureReason } | { type: 'finish' };

// These are stored for ever, and outlive the mission: they hold nothing of its content.
export type ErasureEvent = { type: 'missionErased'; reason: ErasureReason } | { type: 'erasureFinished' };

/** Something was to be stored for a mission that has been erased. */
export class Erased extends Refusal {
  constructor(mission: string) {
    super('notFound', `The mission ${mission} has been erased, and its id cannot be used again.`);
  }
}

function decide(
  state: Erasure | undefined,
  command: ErasureCommand,
  { id, actor }: CommitContext,
): ErasureEvent[] {
  if (command.type === 'finish') {
    if (!state) refuse('notFound', `The mission ${id} has not been erased.`);
    return state.finishedAt === undefined ? [{ type: 'erasureFinished' }] : [];
  }
  if (actor.kind !== (command.reason === 'request' ? 'person' : 'engine'))
    refuse('forbidden', 'Only a person may erase a mission.');
  if (command.reason === 'request') requirePerson(actor, 'erase a mission');
  return state ? [] : [{ type: 'missionErased', reason: command.reason }];
}

function evolve(state: Erasure | undefined, event: ErasureEvent, { id, actor, now }: CommitContext): Erasure {
  return event.type === 'missionErased'
    ? { reason: event.reason, by: actor, at: now }
    : { ...known(state, `the erasure of ${id}`), finishedAt: now };
}

export const erasureDecider: Decider<Erasure, ErasureCommand, ErasureEvent> = { decide, evolve };
