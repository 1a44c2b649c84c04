import { builtInCheck } from '../../team/built-in-checks.js';
import { permissionFor, type Risk, type Rule } from '../../team/permissions.js';
import type { Member } from '../../team/team.js';
import type { Environment } from '../../workspace/snapshot.js';
import { memberOf } from '../lookups.js';
import type { Mission } from '../state.js';

/** A command that can reach the network, or has no sandbox, can have effects outside the workspace. */
export function commandRisk({ allowedHosts }: Environment, unsandboxed = false): Risk {
  return unsandboxed || allowedHosts.length > 0 ? 'high' : 'medium';
}

/** A check that the Leader wrote is held to the Leader's rules and to those of the task's Worker. */
export function permissionForCheck(
  mission: Mission,
  worker: Member | undefined,
  command: string,
  unsandboxed?: boolean,
): Rule['effect'] {
  // The engine's own checks only read.
  if (builtInCheck(command)) return 'allow';
  const { team, environment } = mission.spec;
  const chain = [memberOf(mission, team.lead).permissions, worker?.permissions ?? []];
  const action = {
    tool: 'run_command',
    risk: commandRisk(environment, unsandboxed),
    edits: false,
    subject: command,
  };
  return permissionFor(action, chain, team.safety);
}
