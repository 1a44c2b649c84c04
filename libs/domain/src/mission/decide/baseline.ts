import type { OfType } from '../../log/decider.js';
import { builtInCheck } from '../../team/built-in-checks.js';
import type { EngineCommand } from '../commands.js';
import { escalationOf, memberOf } from '../lookups.js';
import { shorten } from '../review-summary.js';
import type { Mission } from '../state.js';
import { environmentFor, isRepositoryWork } from '../toolkits.js';
import { permissionForCheck } from './check-permissions.js';
import type { MissionDecision } from './decision.js';
import { openRequest } from './requests.js';

/** The user's checks; or else the repository's own test command, where nobody would have to be asked about it. */
function baselineChecks(mission: Mission, worker: string): string[] {
  const given = mission.spec.checks.filter((check) => !builtInCheck(check));
  if (given.length > 0) return given;
  const found = mission.spec.survey?.commands.find(({ kind }) => kind === 'test')?.command;
  const allowed =
    found &&
    permissionForCheck(mission, memberOf(mission, worker), found, mission.spec.unsandboxed) === 'allow';
  return allowed ? [found] : [];
}

/**
 * Work on a repository waits until its checks have run on the untouched files, which this orders, and until a person
 * has had a say on an environment in which they could not.
 */
export function isGroundKnown(decision: MissionDecision, worker: string): boolean {
  const { state } = decision;
  if (!state.spec.survey || !isRepositoryWork(state, [worker])) return true;
  if (state.baseline) return !state.baseline.some(({ fault }) => fault) || !escalationOf(state, undefined);
  if (state.jobs.has('baseline')) return false;
  const checks = baselineChecks(state, worker);
  if (checks.length === 0 && environmentFor(state, [worker]).setup === undefined) return true;
  decision.emit({ type: 'baselineRequested', checks });
  return false;
}

export function recordBaseline(
  decision: MissionDecision,
  { results }: OfType<EngineCommand, 'recordBaseline'>,
): void {
  if (!decision.state.jobs.has('baseline')) return;
  decision.emit({ type: 'baselineFinished', results });
  const broken = results.find(({ fault }) => fault);
  if (!broken) return;
  openRequest(decision, {
    kind: 'escalation',
    question: `The environment is broken before any change: "${broken.name}" cannot run. ${shorten(broken.fault ?? '', 1500)}\nCure it and say so, say how to go on without it, or stop the mission.`,
  });
}
