import { isAgentCaller, requirePerson } from '../log/agent-callers.js';
import type { Actor } from '../log/commit.js';
import { builtInCheck } from '../team/built-in-checks.js';
import { permissionFor } from '../team/permissions.js';
import { commandRisk } from './decide/check-permissions.js';
import type { MissionRequest, MissionSpec } from './mission-spec.js';

/**
 * A team's definition sets its own permissions, and a request's commands run with nobody asked. So an outside
 * agent names a team, and gives only checks that the team could run unasked. It is the request that is judged:
 * what the team or the repository adds to it, a person has set.
 */
export function checkAgentsRequest(
  actor: Actor,
  { team = 'default', allowedHosts = [], setup, checks = [] }: MissionRequest,
  spec: MissionSpec,
  unsandboxed: boolean,
): void {
  if (!isAgentCaller(actor)) return;
  if (typeof team !== 'string') requirePerson(actor, 'define a team');
  if (allowedHosts.length > 0) requirePerson(actor, 'open the network to a mission');
  if (setup !== undefined) requirePerson(actor, 'give a setup command');

  const { members, lead, defaultWorker, safety } = spec.team;
  const chain = members.filter(({ id }) => id === lead || id === defaultWorker).map((one) => one.permissions);
  const action = { tool: 'run_command', risk: commandRisk(spec.environment, unsandboxed), edits: false };
  const held = checks
    .map((check) => check.trim())
    .find(
      (subject) => !builtInCheck(subject) && permissionFor({ ...action, subject }, chain, safety) !== 'allow',
    );
  if (held !== undefined)
    requirePerson(actor, `give the check ${JSON.stringify(held)}, which this team may not run unasked`);
}
