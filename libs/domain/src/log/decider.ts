import { enableMapSet, Immer } from 'immer';
import type { Actor, Commit, DomainEvent } from './commit.js';

/** What comes in with a command, and is the same when its events are folded later. */
export interface CommitContext {
  /** The aggregate's id. */
  id: string;
  /** The version of the commit being made or read. */
  version: number;
  now: number;
  actor: Actor;
}

/** State is undefined until the first event. `decide` throws a `Refusal` to say no. */
export interface Decider<State, Command, Event extends DomainEvent> {
  decide: (state: State | undefined, command: Command, context: CommitContext) => Event[];
  evolve: (state: State | undefined, event: Event, context: CommitContext) => State;
}

export function contextOf(commit: Commit): CommitContext {
  return {
    id: commit.aggregate.id,
    version: commit.version,
    now: Date.parse(commit.at),
    actor: commit.actor,
  };
}

export function foldCommit<State, Event extends DomainEvent>(
  { evolve }: Pick<Decider<State, never, Event>, 'evolve'>,
  state: State | undefined,
  commit: Commit<Event>,
): State | undefined {
  const context = contextOf(commit);
  return commit.events.reduce<State | undefined>((folded, event) => evolve(folded, event, context), state);
}

enableMapSet();
const immer = new Immer({ autoFreeze: false });

/** A copy of the state with the change made. The original is untouched. */
export function changed<State>(state: State, change: (draft: State) => void): State {
  return immer.produce(state, (draft: State) => {
    change(draft);
  });
}

/** Collects a command's events, and keeps the state that they lead to, so that one rule can build on another. */
export class Decision<State, Event extends DomainEvent> {
  readonly events: Event[] = [];

  constructor(
    public state: State,
    readonly context: CommitContext,
    private readonly evolve: (state: State, event: Event, context: CommitContext) => State,
  ) {}

  emit(event: Event): void {
    this.events.push(event);
    this.state = this.evolve(this.state, event, this.context);
  }
}

/** For a lookup that the log's own rules guarantee. A miss is a bug, never a refusal. */
export function known<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`The log refers to ${what}, which it does not hold`);
  return value;
}

/** The member of a union of commands or events that has this `type`. */
export type OfType<Union extends { type: string }, Type extends Union['type']> = Extract<
  Union,
  { type: Type }
>;
