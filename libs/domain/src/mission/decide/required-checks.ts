import { refuse } from '../../log/refusal.js';
import { builtInCheck } from '../../team/built-in-checks.js';
import type { SnapshotId } from '../../workspace/snapshot.js';
import { memberOf, tasksIn } from '../lookups.js';
import type { Mission, Task } from '../state.js';
import { permissionForCheck } from './check-permissions.js';
import { stageOf } from '../../protocols/index.js';

/** `@summary` needs no files, so a hand-in that lacks a part is refused at once, and costs no attempt. */
function requireParts(checks: string[], text: string): void {
  const parts = checks.map(builtInCheck).flatMap((check) => (check?.name === 'summary' ? check.args : []));
  const openings = text.split('\n').map((line) => line.replace(/^[\s#*_>\d.)-]+/, '').toLowerCase());
  const missing = parts.filter((part) => !openings.some((line) => line.startsWith(part.toLowerCase())));
  if (missing.length > 0) {
    const list = missing.map((part) => `"${part}"`).join(', ');
    refuse('invalid', `Not handed in: the text needs a heading or a line that begins with each of: ${list}.`);
  }
}

/** What is left to run, once those that the decider deals with are taken out. */
function toRun(checks: string[], text: string): string[] {
  requireParts(checks, text);
  return [...new Set(checks)].filter(
    (check) => !['summary', 'recheck'].includes(builtInCheck(check)?.name ?? ''),
  );
}

/** The plan's checks, and those that come with the Worker, which no plan can leave out. */
export function checksOfTask(mission: Mission, task: Task): string[] {
  const { readOnly } = stageOf(mission, task.id) ?? {};
  // A member's checks are for its usual files. A plan, a verdict or a merge need cite nothing, and text has no diff.
  const own = (memberOf(mission, task.worker).checks ?? []).flatMap((check) => {
    if (builtInCheck(check)?.name !== 'citations') return readOnly ? [] : check;
    return readOnly === true || task.round !== undefined ? '@citations --if-cited' : check;
  });
  return [...own, ...task.checks];
}

export function taskChecks(mission: Mission, task: Task, summary: string): string[] {
  return toRun(checksOfTask(mission, task), summary);
}

/**
 * Commands that passed on a task's own files, and must still pass now that these are merged. One that expects a
 * failure was for a reproduction, and one that needed approval had it for those files alone.
 */
function rechecks(mission: Mission, merged: SnapshotId): string[] {
  return tasksIn(mission, 'done')
    .filter(({ result }) => result?.snapshot !== merged && !result?.overridden)
    .flatMap(({ checks, worker, review }) => {
      const { unsandboxed } = mission.reviews.get(review ?? '') ?? {};
      const isAllowed = (check: string): boolean =>
        permissionForCheck(mission, memberOf(mission, worker), check, unsandboxed) === 'allow';
      return checks.filter((check) => !/^[!@]/.test(check) && isAllowed(check));
    });
}

export function deliveryChecks(
  mission: Mission,
  producers: string[],
  snapshot: SnapshotId,
  text: string,
): string[] {
  const own = producers.flatMap((agent) => memberOf(mission, agent).finalChecks ?? []);
  const { definition, closed } = mission.protocol ?? {};
  const checks = [...own, ...((closed ? undefined : definition?.checks) ?? []), ...mission.spec.checks];
  const again = checks.some((check) => builtInCheck(check)?.name === 'recheck')
    ? rechecks(mission, snapshot)
    : [];
  return toRun([...checks, ...again], text);
}
