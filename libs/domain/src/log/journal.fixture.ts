import { Refusal } from './refusal.js';

export const PERSON = { kind: 'person', id: 'admin' };
export const ENGINE = { kind: 'engine', id: 'engine' };

/** One aggregate in memory. Its events go through JSON before they are folded, as they do in the log. */
export class Journal {
  state;
  commits = [];
  #commandIds = new Set();

  constructor(
    readonly decider,
    readonly id,
    readonly clock = { now: Date.UTC(2027, 0, 1) },
  ) {}

  get events() {
    return this.commits.flatMap((commit) => commit.events);
  }

  /** Gives the command's events, and throws its refusal. */
  send(command, actor, commandId?) {
    if (this.#commandIds.has(commandId)) return [];
    const context = { id: this.id, version: this.commits.length + 1, now: this.clock.now, actor };
    const events = JSON.parse(JSON.stringify(this.decider.decide(this.state, command, context)));
    if (events.length === 0) return events;
    if (commandId) this.#commandIds.add(commandId);
    this.commits.push({ context, events });
    this.state = events.reduce((state, event) => this.decider.evolve(state, event, context), this.state);
    return events;
  }

  attempt(command, actor, commandId?) {
    try {
      return { events: this.send(command, actor, commandId) };
    } catch (error) {
      if (error instanceof Refusal) return { events: [], refusal: error };
      throw error;
    }
  }

  replay() {
    let state;
    for (const { context, events } of JSON.parse(JSON.stringify(this.commits))) {
      for (const event of events) state = this.decider.evolve(state, event, context);
    }
    return state;
  }
}

export const typesOf = (events) => events.map(({ type }) => type);

/** The refusal that an action throws, as `code: message`. */
export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return `${error.code}: ${error.message}`;
    throw error;
  }
  return 'accepted';
}
