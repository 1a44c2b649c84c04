/** Names one aggregate. Every part is a valid NATS subject token, minted by the engine. */
export interface AggregateRef {
  ownerKind: string;
  ownerId: string;
  kind: string;
  id: string;
}

/** Who issued a command. */
export interface Actor {
  kind: 'person' | 'agent' | 'engine' | 'schedule';
  /** A person's account, a member's id, a service's name or a schedule's id. */
  id: string;
  /** How the command arrived, such as `cli` or `api`. */
  channel?: string;
  /** The thread that an agent spoke from. */
  thread?: string;
  onBehalfOf?: string;
}

/** The commit that prompted another. Never a stream sequence, which an import would renumber. */
export interface Cause {
  aggregate: AggregateRef;
  version: number;
}

export interface DomainEvent {
  type: string;
}

export const LOG_FORMAT = 1;

/** One message of the log: all the events of one command. */
export interface Commit<Event extends DomainEvent = DomainEvent> {
  format: number;
  aggregate: AggregateRef;
  /** Counts the aggregate's commits from 1. */
  version: number;
  commandId: string;
  /** ISO 8601, in UTC. Times inside events are milliseconds since 1970. */
  at: string;
  actor: Actor;
  cause?: Cause;
  /** In a fork, the commit of its original that this one repeats. What it spent is the original's. */
  copiedFrom?: { mission: string; hash: string };
  /** SHA-256, in hex, of the stored bytes of the aggregate's previous commit. */
  previous: string | null;
  events: Event[];
}

export function missionRef(id: string): AggregateRef {
  return { ownerKind: 'mission', ownerId: id, kind: 'mission', id };
}

export function threadRef(missionId: string, id: string): AggregateRef {
  return { ownerKind: 'mission', ownerId: missionId, kind: 'thread', id };
}

export function scheduleRef(id: string): AggregateRef {
  return { ownerKind: 'schedule', ownerId: id, kind: 'schedule', id };
}
