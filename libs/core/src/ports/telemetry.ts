import type { Thread, ToolCall, ToolResult } from '#domain';
import type { Bus } from './bus.js';
import type { EventLog } from './event-log.js';
import type { Models } from './models.js';

/** Traces and metrics. It watches ports by wrapping them, and never changes what they do. */
export interface Telemetry {
  bus(bus: Bus): Bus;
  /** For the log that commands are decided on, and not for one that copies are written to. */
  log(log: EventLog): EventLog;
  models(models: Models): Models;
  turn(mission: string, thread: Thread, work: () => Promise<void>): Promise<void>;
  tool<Result extends ToolResult>(call: ToolCall, work: () => Promise<Result>): Promise<Result>;
  /** `commitsBehind` is asked whenever metrics are read. */
  watchProjection(commitsBehind: () => Promise<number>): void;
  /** Counts a request that was turned away, by its error's code. */
  turnedAway(code: string): void;
  /** What a line of the log should say of the trace that it is in. */
  logFields(): object;
  /** Sends what has not been sent. */
  close(): Promise<void>;
}
