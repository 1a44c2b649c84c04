import type { KnowledgeScope } from '#domain';

/** Names work that the log says is due. It carries no state: the runner reads that from the log. */
export type Order =
  | { kind: 'turn'; mission: string; thread: string; turn: number }
  | { kind: 'job'; mission: string; job: string }
  /** `job` tells one try at the file from the next. */
  | { kind: 'file'; scope: KnowledgeScope; file: string; job: string }
  /** Work for an owner that is no mission, such as a conversation. Its queue says what `job` means. */
  | { kind: 'errand'; owner: string; job: string };

export interface OrderContext {
  /** 1 the first time. More means that an earlier runner died, froze or gave it back. */
  deliveries: number;
  /** Aborts when the process wants to hand its work over. */
  draining: AbortSignal;
}

/**
 * - `done`: the work has ended in the log, so the order may be deleted.
 * - `again`: give it to another runner now. `later`: after a pause. `afterMs`: after one of that length.
 * - `lost`: another runner has it. It is left alone, since any word from us would affect that runner's order.
 */
export type OrderResult = 'done' | 'again' | 'later' | 'lost' | { afterMs: number };

export interface Backlog {
  queue: string;
  /** Orders that no runner has taken. */
  waiting: number;
  /** Orders that were taken and have not ended. */
  running: number;
}

export interface WorkQueue {
  /** Of every queue that has ever been served or given an order. */
  backlogs(): Promise<Backlog[]>;
  /** Whether any process serves the queue now, however busy it is. */
  isServed(queue: string): Promise<boolean>;
  /** Publishing an order that is still in its queue changes nothing. */
  publish(queue: string, order: Order): Promise<void>;
  /** Runs up to `slots` orders at once and keeps each alive meanwhile. Resolves with a function that drains it. */
  serve(
    queue: string,
    slots: number,
    run: (order: Order, context: OrderContext) => Promise<OrderResult>,
  ): Promise<() => Promise<void>>;
}
