import type { MissionInput } from '#client';
import { hasRun, type Gateway } from '../connect.js';
import { UsageError } from '../failures.js';

function needsDefaultModel({ team, teamDefinition }: MissionInput): boolean {
  if (team !== undefined) return false; // Only the gateway knows that team.
  if (teamDefinition === undefined) return true;
  const { members } = teamDefinition as { members?: unknown };
  return Array.isArray(members) && members.some((member: { model?: unknown } | null) => !member?.model);
}

/** With no gateway, a home that has run may still hold a model from the console. Its stack will say. */
export async function checkModel(input: MissionInput, gateway: Gateway | undefined): Promise<void> {
  if (!needsDefaultModel(input) || (!gateway && hasRun())) return;
  if (gateway ? (await gateway.client.system()).defaultModel : process.env.MUSTERLOG_MODEL?.trim()) return;
  throw new UsageError(
    [
      'No model is configured. Name one and give its key, for example:',
      '',
      '  export MUSTERLOG_MODEL=anthropic/claude-sonnet-5-5',
      '  export ANTHROPIC_API_KEY=...',
      '',
      ...(gateway
        ? ['A stack reads these as it starts, so then run `musterlog down` and `musterlog up --detach`.']
        : []),
      'Or choose one in the console, whose link `musterlog up` prints.',
      'To see a mission with no model and no key, run `musterlog demo`.',
    ].join('\n'),
  );
}
