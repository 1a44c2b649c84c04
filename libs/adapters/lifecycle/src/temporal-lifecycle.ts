import {
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type Client,
  type ScheduleOverlapPolicy,
  isGrpcServiceError,
  WorkflowExecutionAlreadyStartedError,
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

const NOT_FOUND = 5;

const startOf = (mission: string) =>
  ({
    workflowId: mission,
    taskQueue: TASK_QUEUE,
    args: [mission] as [string],
    // How long a task given to a leader process that has died stays with it.
    workflowTaskTimeout: '5 seconds',
  }) as const;

export class TemporalLifecycle implements Lifecycle {
  constructor(private readonly client: Client) {}

  async touch(mission: string): Promise<void> {
    await this.soon(() =>
      this.client.workflow.signalWithStart('mission', { ...startOf(mission), signal: 'touched' }),
    );
  }

  async ensure(mission: string): Promise<boolean> {
    try {
      await this.soon(() => this.client.workflow.start('mission', startOf(mission)));
      return true;
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
      throw error;
    }
  }

  async erase(workflowId: string): Promise<void> {
    const { workflow, workflowService, options } = this.client;
    const query = `WorkflowId = ${JSON.stringify(workflowId)}`;
    const listed = await this.soon(() => Array.fromAsync(workflow.list({ query })));
    // The list lags, so the latest run is also asked for by the workflow's id alone.
    for (const runId of [undefined, ...listed.map((run) => run.runId)]) {
      const request = { namespace: options.namespace, workflowExecution: { workflowId, runId } };
      await this.soon(() => workflowService.deleteWorkflowExecution(request)).catch((error: unknown) => {
        if (!isGrpcServiceError(error) || !Object.is(error.code, NOT_FOUND)) throw error;
      });
    }
  }

  /** A namespace that is made again under the same name has a new id. */
  async identity(): Promise<string> {
    const { workflowService, options } = this.client;
    const found = await this.soon(() => workflowService.describeNamespace({ namespace: options.namespace }));
    return found.namespaceInfo?.id ?? options.namespace;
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

  private soon<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.client.withDeadline(Date.now() + DEADLINE_MS, call);
  }
}
