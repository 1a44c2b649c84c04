import {
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type Client,
  type ScheduleOverlapPolicy,
} from '@temporalio/client';
import type { Lifecycle } from '#core';
import type { Schedule, Timing } from '#domain';

export const TASK_QUEUE = 'musterlog';

const OVERLAP: Record<Timing['overlap'], ScheduleOverlapPolicy> = {
  skip: 'SKIP',
  queue: 'BUFFER_ONE',
  allow: 'ALLOW_ALL',
};
/** With Temporal down, the commit is handled again later rather than held. */
const DEADLINE_MS = 4000;

export class TemporalLifecycle implements Lifecycle {
  constructor(private readonly client: Client) {}

  async touch(mission: string): Promise<void> {
    await this.client.withDeadline(Date.now() + DEADLINE_MS, () =>
      this.client.workflow.signalWithStart('mission', {
        workflowId: mission,
        taskQueue: TASK_QUEUE,
        args: [mission],
        signal: 'touched',
        // How long a task given to a leader process that has died stays with it.
        workflowTaskTimeout: '5 seconds',
      }),
    );
  }

  async syncSchedule({ id, timing, paused, deleted }: Schedule): Promise<void> {
    const handle = this.client.schedule.getHandle(id);
    const { cron, everySeconds = 0, timeZone, overlap, catchUpSeconds } = timing;
    try {
      if (deleted) {
        await handle.delete();
        return;
      }
      await this.client.schedule.create({
        scheduleId: id,
        spec: {
          timezone: timeZone,
          ...(cron === undefined
            ? { intervals: [{ every: everySeconds * 1000 }] }
            : { cronExpressions: [cron] }),
        },
        policies: { overlap: OVERLAP[overlap], catchupWindow: catchUpSeconds * 1000 },
        action: {
          type: 'startWorkflow',
          workflowType: 'scheduledStart',
          workflowId: id,
          taskQueue: TASK_QUEUE,
          args: [id],
        },
        state: { paused },
      });
    } catch (error) {
      if (error instanceof ScheduleAlreadyRunning) await (paused ? handle.pause() : handle.unpause());
      else if (!(error instanceof ScheduleNotFoundError)) throw error;
    }
  }
}
