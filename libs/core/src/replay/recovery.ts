import { setTimeout as delay } from 'node:timers/promises';
import { Unreadable, type AggregateRef, type Commit } from '#domain';
import type { Aggregates } from '../aggregates.js';
import { UnreadableCommit, type LogFeed } from '../ports/event-log.js';
import type { Lifecycle } from '../ports/lifecycle.js';
import type { Logger } from '../ports/logger.js';
import type { Eraser } from './eraser.js';

const LOOK_MS = 5000;
/** For a loss that leaves the scheduler's identity as it was, such as a return to an old backup. */
const AUDIT_MS = 3_600_000;

const has = ({ events }: Commit, type: string): boolean => events.some((event) => event.type === type);

/** Gives the scheduler back all that the log says it should have: at the start, when it has lost its data, and hourly. */
export class Recovery {
  constructor(
    private readonly feed: LogFeed,
    private readonly aggregates: Aggregates,
    private readonly lifecycle: Lifecycle,
    private readonly eraser: Eraser,
    private readonly logger: Logger,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    let last = { identity: '', at: 0 };
    const stopped = (): boolean => signal.aborted;
    while (!stopped()) {
      try {
        const identity = await this.lifecycle.identity();
        if (identity !== last.identity || Date.now() - last.at > AUDIT_MS) {
          await this.restore(signal);
          last = { identity, at: Date.now() };
        }
      } catch (error) {
        if (!stopped())
          this.logger.warn({ err: error }, 'Could not compare Temporal with the log, and will try again');
      }
      await delay(LOOK_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  private async restore(signal: AbortSignal): Promise<void> {
    const { lifecycle, aggregates } = this;
    let missions = 0;
    await this.forEach('mission', signal, async (ref, last) => {
      if (has(last, 'missionEnded') && !has(last, 'missionReopened')) return;
      const mission = await aggregates.missions.load(ref);
      if (mission && !mission.ended && (await lifecycle.ensure(ref.id))) missions += 1;
    });
    await this.forEach('schedule', signal, async (ref) => {
      await syncSchedule(aggregates, lifecycle, ref);
    });
    await this.forEach('erasure', signal, async ({ id }, last) => {
      if (!has(last, 'erasureFinished')) await this.eraser.finish(id, lifecycle);
    });
    if (missions > 0) this.logger.info({ missions }, 'Open missions had no workflow, and have one again');
  }

  /** One failure does not hold up the others. What cannot be read is parked, and is taken up when that is retried. */
  private async forEach(
    kind: string,
    signal: AbortSignal,
    work: (ref: AggregateRef, last: Commit) => Promise<void>,
  ): Promise<void> {
    const failures: unknown[] = [];
    for await (const entry of this.feed.latest(kind)) {
      signal.throwIfAborted();
      if (entry instanceof UnreadableCommit || entry.copy === 'open') continue;
      await work(entry.commit.aggregate, entry.commit).catch((error: unknown) => {
        if (!(error instanceof Unreadable)) failures.push(error);
      });
    }
    if (failures.length > 0) throw failures[0];
  }
}

/** Until it holds still, since another process may be applying an older state at the same time. */
export async function syncSchedule(
  { schedules }: Aggregates,
  lifecycle: Lifecycle,
  ref: AggregateRef,
): Promise<void> {
  for (let applied, schedule; (schedule = await schedules.load(ref)) !== applied; applied = schedule)
    if (schedule) await lifecycle.syncSchedule(schedule);
}
