import picomatch from 'picomatch';
import {
  BOUNDS,
  missionRef,
  reviewOf,
  type CheckResult,
  type EngineCommand,
  type Job,
  type Mission,
  type Review,
} from '#domain';
import type { Aggregates } from './aggregates.js';
import type { Logger } from './ports/logger.js';
import type { Order, OrderContext, OrderResult } from './ports/work-queue.js';
import { WorkspaceError, type Workspace, type Workspaces } from './ports/workspaces.js';
import { ENGINE } from './post-office.js';

const CHECK_OUTPUT = 12_000;
const WATCH_MS = 500;

/** The end of a log says most about a failure, and the start says what ran. */
function cut(output: string): string {
  if (output.length <= CHECK_OUTPUT) return output;
  return `${output.slice(0, CHECK_OUTPUT / 4)}\n[… cut …]\n${output.slice(-CHECK_OUTPUT * 0.75)}`.toWellFormed();
}

async function conflictCheck(workspace: Workspace, files: string[]): Promise<CheckResult> {
  const left: string[] = [];
  for (const file of files) {
    const content = await workspace.readFile(file).catch((error: unknown) => {
      // Deleting the file is one way to resolve its conflict.
      if (error instanceof WorkspaceError) return new Uint8Array();
      throw error;
    });
    if (/^(<{7}|>{7}) /m.test(new TextDecoder().decode(content))) left.push(file);
  }
  return {
    name: 'No conflict markers',
    passed: left.length === 0,
    output: left.map((file) => `${file} still has conflict markers`).join('\n'),
  };
}

/** Runs the engine's own work: checks in a clean copy of a submission, and merges. No model takes part. */
export class JobRunner {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly workspaces: Workspaces,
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
      return {
        type: 'recordChecks',
        review: job.review,
        results: await this.check(mission, reviewOf(mission, job.review), signal),
      };
    } catch (error) {
      if (!(error instanceof WorkspaceError) && deliveries < 3) throw error;
      this.logger.warn({ err: error, mission: mission.id, job: job.id }, 'A job is stalled');
      return stall(error instanceof Error ? error.message : String(error));
    }
  }

  private async protectCheck({ id, spec }: Mission, review: Review): Promise<CheckResult> {
    // A glob that names a folder protects all that is in it.
    const globs = spec.protect
      .map((glob) => glob.replace(/^\.\/|\/+$/g, ''))
      .flatMap((glob) => [glob, `${glob}/**`]);
    const isProtected = picomatch(globs, { dot: true });
    const changed = (await this.workspaces.changedFiles(id, review.base, review.snapshot)).filter(
      ({ path }) => isProtected(path),
    );
    const output = changed
      .map(({ path, change }) => `${path} is protected, and was ${change}. Undo that.`)
      .join('\n');
    return { name: 'Protected files unchanged', passed: changed.length === 0, output: cut(output) };
  }

  private async check(mission: Mission, review: Review, signal: AbortSignal): Promise<CheckResult[]> {
    const { environment, protect, team } = mission.spec;
    const workspace = this.workspaces.open(mission.id, review.snapshot, environment);
    const results: CheckResult[] = [];
    try {
      if (protect.length > 0) results.push(await this.protectCheck(mission, review));
      if (review.conflicts.length > 0) results.push(await conflictCheck(workspace, review.conflicts));
      const seconds = team.limits.stepTimeoutSeconds;
      for (const name of review.checks) {
        if (signal.aborted) break;
        const { exitCode, timedOut, output } = await workspace.run(name, {
          timeoutMs: seconds * 1000,
          signal,
        });
        const ending = timedOut ? `timed out after ${seconds} seconds` : `exit code ${String(exitCode)}`;
        results.push({
          name,
          passed: exitCode === 0 && !timedOut,
          output: `${cut(output).trimEnd()}\n[${ending}]`.trimStart(),
        });
      }
    } catch (error) {
      if (!(error instanceof WorkspaceError) || error.code !== 'setupFailed') throw error;
      // The submission may be what broke it, so this goes to the Worker like any failed check.
      results.push({ name: environment.setup ?? 'setup', passed: false, output: cut(error.message) });
    } finally {
      await workspace.close();
    }
    return results;
  }
}
