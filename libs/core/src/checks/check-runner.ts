import {
  builtInCheck,
  condenseLog,
  environmentFault,
  environmentFor,
  failuresIn,
  isRepositoryWork,
  shorten,
  type BuiltInCheckName,
  type CheckResult,
  type Environment,
  type Mission,
  type Review,
  type SnapshotId,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { BuiltInCheck, CheckSubject } from '../built-in-check.js';
import { attachmentsFor } from '../memory/attachments.js';
import type { Blobs } from '../ports/blobs.js';
import { WorkspaceError, type Workspace, type Workspaces } from '../ports/workspaces.js';
import { guardChecks } from './guard-checks.js';

const SHOWN_OUTPUT = 12_000;
const KEPT_OUTPUT = 4 * 1024 * 1024;
const NAMED_FAILURES = 100;

export interface CheckParts {
  aggregates: Aggregates;
  blobs: Blobs;
  workspaces: Workspaces;
  /** The decider deals with the other two. */
  builtIn: Record<Exclude<BuiltInCheckName, 'summary' | 'recheck'>, BuiltInCheck>;
}

/** Runs checks in a clean copy of a snapshot. */
export class CheckRunner {
  constructor(private readonly parts: CheckParts) {}

  onSubmission(mission: Mission, review: Review, signal: AbortSignal): Promise<CheckResult[]> {
    const environment = environmentFor(mission, review.producers);
    const onRepository = isRepositoryWork(mission, review.producers);
    // A setup that worked on the untouched files was broken by the submission, and is the Worker's to mend.
    const setupFault = mission.baseline?.find(({ name }) => name === environment.setup)?.fault;
    return this.inCopy(
      mission,
      review.snapshot,
      environment,
      () => setupFault,
      async (workspace, results) => {
        const subject = { mission, review, workspace, workspaces: this.parts.workspaces, signal };
        results.push(...(await guardChecks(subject)));
        for (const name of review.checks) {
          if (signal.aborted) break;
          const result = (await this.runBuiltIn(name, subject)) ?? (await this.runCommand(name, subject));
          results.push(onRepository ? result : { ...result, fault: undefined });
        }
      },
    );
  }

  /** With no checks, only the setup is tried. */
  onUntouchedFiles(mission: Mission, checks: string[], signal: AbortSignal): Promise<CheckResult[]> {
    const environment = environmentFor(
      mission,
      mission.spec.team.members.map(({ id }) => id),
    );
    const faultIn = (output: string): string => `Its setup fails.\n${condenseLog(output, 1200)}`;
    return this.inCopy(mission, mission.spec.snapshot, environment, faultIn, async (workspace, results) => {
      if (checks.length === 0) await this.runCommand('true', { mission, workspace, signal });
      for (const name of checks) {
        if (!signal.aborted) results.push(await this.runCommand(name, { mission, workspace, signal }));
      }
    });
  }

  private async inCopy(
    mission: Mission,
    snapshot: SnapshotId,
    environment: Environment,
    setupFault: (output: string) => string | undefined,
    work: (workspace: Workspace, results: CheckResult[]) => Promise<void>,
  ): Promise<CheckResult[]> {
    const attachments = () => attachmentsFor(mission, mission.spec.team.members, this.parts);
    const workspace = this.parts.workspaces.open(mission.id, snapshot, environment, attachments);
    const results: CheckResult[] = [];
    try {
      await work(workspace, results);
    } catch (error) {
      if (!(error instanceof WorkspaceError) || error.code !== 'setupFailed') throw error;
      const output = condenseLog(error.message, SHOWN_OUTPUT);
      results.push({
        name: environment.setup ?? 'setup',
        passed: false,
        output,
        fault: setupFault(error.message),
      });
    } finally {
      await workspace.close();
    }
    return results;
  }

  private async runBuiltIn(name: string, subject: CheckSubject): Promise<CheckResult | undefined> {
    const check = builtInCheck(name);
    if (!check || check.name === 'summary' || check.name === 'recheck') return undefined;
    const result = await this.parts.builtIn[check.name](check.args, subject);
    return { ...result, name, output: shorten(result.output, SHOWN_OUTPUT) };
  }

  private async runCommand(
    name: string,
    { mission, workspace, signal }: Pick<CheckSubject, 'mission' | 'workspace' | 'signal'>,
  ): Promise<CheckResult> {
    const { commandTimeoutSeconds, stepTimeoutSeconds } = mission.spec.team.limits;
    const seconds = commandTimeoutSeconds ?? stepTimeoutSeconds;
    const ran = await workspace.run(name, { timeoutMs: seconds * 1000, signal, maxOutputBytes: KEPT_OUTPUT });
    const { exitCode, timedOut, output } = ran;
    // `! COMMAND` expects a test to fail, and a missing program is no failing test.
    const fault = environmentFault(/^!\s/.test(name) && exitCode === 0 ? { ...ran, exitCode: 127 } : ran);
    const onRepository = mission.spec.survey !== undefined;
    const passed = exitCode === 0 && !timedOut && !(fault && onRepository);
    const failures = passed ? [] : failuresIn(output).slice(0, NAMED_FAILURES);
    const ending = timedOut ? `timed out after ${seconds} seconds` : `exit code ${String(exitCode)}`;
    return {
      ...{ name, passed, fault: passed ? undefined : fault },
      output: `${condenseLog(output, SHOWN_OUTPUT).trimEnd()}\n[${ending}]`.trimStart(),
      failures: failures.length > 0 ? failures : undefined,
      log:
        output.length > SHOWN_OUTPUT
          ? await this.parts.blobs.put(mission.id, Buffer.from(output))
          : undefined,
    };
  }
}
