import { BOUNDS, missionRef, reviewOf, type EngineCommand, type Job, type Mission } from '#domain';
import type { Aggregates } from './aggregates.js';
import type { CheckRunner } from './checks/check-runner.js';
import { isOutage } from './patient-bus.js';
import type { Logger } from './ports/logger.js';
import type { Order, OrderContext, OrderResult } from './ports/work-queue.js';
import { WorkspaceError, type Workspaces } from './ports/workspaces.js';
import { ENGINE } from './post-office.js';

const WATCH_MS = 500;

/** Runs the engine's own work: checks in a clean copy of a submission, and merges. No model takes part. */
export class JobRunner {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly workspaces: Workspaces,
    private readonly checks: CheckRunner,
    private readonly logger: Logger,
  ) {}

  async run(order: Order, { deliveries, draining }: OrderContext): Promise<OrderResult> {
    if (order.kind !== 'job') return 'done';
    const { missions } = this.aggregates;
    const ref = missionRef(order.mission);
    const mission = await missions.load(ref);
    const job = mission?.jobs.get(order.job);
    if (!mission || !job || job.stalled !== undefined) return 'done';

    const unwanted = new AbortController();
    const watch = setInterval(() => {
      missions.load(ref).then(
        (now) => now?.jobs.has(job.id) || unwanted.abort(),
        () => undefined,
      );
    }, WATCH_MS);
    try {
      const command = await this.attempt(
        mission,
        job,
        deliveries,
        AbortSignal.any([unwanted.signal, draining]),
      );
      if (unwanted.signal.aborted) return 'done';
      if (draining.aborted) return 'again';
      await missions.execute(ref, command, {
        actor: ENGINE,
        cause: { aggregate: ref, version: mission.version },
      });
      return 'done';
    } finally {
      clearInterval(watch);
    }
  }

  private async attempt(
    mission: Mission,
    job: Job,
    deliveries: number,
    signal: AbortSignal,
  ): Promise<EngineCommand> {
    const stall = (why: string): EngineCommand => ({
      type: 'stallJob',
      job: job.id,
      reason: `The ${job.kind} could not run. ${why} Resume the mission once that is cured.`,
    });
    if (deliveries > BOUNDS.takeovers + 1) return stall(`Its runner was lost ${deliveries - 1} times.`);
    try {
      if (job.kind === 'merge')
        return {
          type: 'recordMerge',
          job: job.id,
          merge: await this.workspaces.merge(mission.id, job.sources),
        };
      if (job.kind === 'baseline')
        return {
          type: 'recordBaseline',
          results: await this.checks.onUntouchedFiles(mission, job.checks, signal),
        };
      return {
        type: 'recordChecks',
        review: job.review,
        results: await this.checks.onSubmission(mission, reviewOf(mission, job.review), signal),
      };
    } catch (error) {
      if (isOutage(error) || (!(error instanceof WorkspaceError) && deliveries < 3)) throw error;
      this.logger.warn({ err: error, mission: mission.id, job: job.id }, 'A job is stalled');
      return stall(error instanceof Error ? error.message : String(error));
    }
  }
}
