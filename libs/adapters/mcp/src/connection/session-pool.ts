import type { Logger } from '#core';
import type { Server } from '../settings/server.js';
import type { Session } from './session.js';

export interface Timing {
  /** How long a session is kept without a call. */
  idleMs: number;
  /** How long a server may take to start, or to give a page of its tools. */
  startMs: number;
}

interface Slot {
  key: string;
  session: Promise<Session>;
  opened: Promise<Session>;
  users: number;
  idle?: NodeJS.Timeout;
}

export interface Lease {
  /** Rejects with the cause, where the server did not start. */
  opened: Promise<Session>;
  /** A session that is not kept takes no new calls, and is closed after those that it has. */
  release(keep: boolean): void;
}

/** One session for each server and scope. A change to how the server is reached gives a new one. */
export class SessionPool {
  readonly #current = new Map<string, Slot>();
  readonly #live = new Set<Slot>();
  #closed = false;

  constructor(
    private readonly timing: Timing,
    private readonly logger: Logger,
  ) {}

  lease(server: Server, scope: string | null): Lease {
    if (this.#closed)
      return { opened: Promise.reject(new Error('the service is stopping')), release: () => undefined };
    const key = JSON.stringify([server.name, scope, server.target]);
    const slot = this.#current.get(key) ?? this.#start(key, server, scope);
    slot.users += 1;
    clearTimeout(slot.idle);
    return {
      opened: slot.opened,
      release: (keep) => {
        slot.users -= 1;
        if (!keep || this.#current.get(key) !== slot) this.#retire(slot);
        else if (slot.users === 0)
          slot.idle = setTimeout(() => this.#retire(slot), this.timing.idleMs).unref();
      },
    };
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#live].map((slot) => this.#end(slot)));
  }

  #start(key: string, server: Server, scope: string | null): Slot {
    const onEnd = (ending: string | undefined): void => {
      this.logger.warn({ server: server.name, scope, ending }, 'An MCP server stopped');
      this.#retire(slot);
    };
    // The SDK costs start time and memory, so it is loaded by its first use.
    const session = import('./session.js').then(({ Session }) => new Session(server, onEnd));
    const opened = session.then((made) => made.open(this.timing.startMs).then(() => made));
    const slot: Slot = { key, session, opened, users: 0 };
    opened.catch(() => this.#retire(slot));
    this.#current.set(key, slot);
    this.#live.add(slot);
    return slot;
  }

  #retire(slot: Slot): void {
    if (this.#current.get(slot.key) === slot) this.#current.delete(slot.key);
    if (slot.users === 0) void this.#end(slot);
  }

  async #end(slot: Slot): Promise<void> {
    clearTimeout(slot.idle);
    await slot.session.then((session) => session.close()).catch(() => undefined);
    this.#live.delete(slot);
  }
}
