import type { CheckResult, Mission, Review } from '#domain';
import type { Workspace, Workspaces } from './ports/workspaces.js';

export interface CheckSubject {
  mission: Mission;
  review: Review;
  /** A clean copy of the submitted files. */
  workspace: Workspace;
  workspaces: Workspaces;
  signal: AbortSignal;
}

/**
 * A check that the engine makes itself, written as `@NAME ARGUMENTS` wherever a check's command may stand.
 * The arguments are split as a shell would split them. Bad ones fail the check, with a message on its use.
 */
export type BuiltInCheck = (args: string[], subject: CheckSubject) => Promise<Omit<CheckResult, 'name'>>;
