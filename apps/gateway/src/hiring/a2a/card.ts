import { MusterlogError, type MusterlogClient, type TeamSummary } from '#client';
import { findEntry } from '#domain';
import { ApiError } from '../../api-error.js';
import { VERSION } from '../loopback.js';

export interface Place {
  /** Its id or name, as the address has it. */
  team: string;
  url: string;
  pushes: boolean;
}

const PURPOSE =
  'A team of agents. Give it a goal, and it plans, does the work, and has it independently verified.';

/** As JSON. With no `stored` team it holds nothing that a stranger may not know, not even that the team exists. */
export function cardOf({ team, url, pushes }: Place, stored?: TeamSummary): object {
  const address = `${url}/a2a/${encodeURIComponent(stored?.id ?? team)}`;
  const description = stored?.purpose || PURPOSE;
  const modes = [
    'text/plain',
    'text/markdown',
    'application/json',
    'application/pdf',
    'application/octet-stream',
  ];
  return {
    name: stored?.name ?? team,
    description,
    version: VERSION,
    supportedInterfaces: ['JSONRPC', 'HTTP+JSON'].map((protocolBinding) => ({
      url: address,
      protocolBinding,
      protocolVersion: '1.0',
    })),
    capabilities: { streaming: true, pushNotifications: pushes, extendedAgentCard: true },
    securitySchemes: {
      bearer: { httpAuthSecurityScheme: { scheme: 'Bearer', description: 'A Musterlog API key.' } },
    },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    defaultInputModes: modes,
    defaultOutputModes: modes,
    skills: [{ id: 'mission', name: 'Run a mission', description, tags: [stored?.category.name ?? 'team'] }],
  };
}

/** With a client, the team's own name and purpose, if that caller may see the team. */
export async function cardFor(place: Place, client?: MusterlogClient): Promise<object> {
  if (!client) return cardOf(place);
  const teams = await Array.fromAsync(client.directory.teams()).catch((error: unknown) => {
    if (!(error instanceof MusterlogError)) throw error;
    throw new ApiError(error.code === 'UNAUTHENTICATED' ? error.code : 'UNAVAILABLE', error.message);
  });
  const stored = findEntry(teams, place.team);
  if (!stored) throw new ApiError('NOT_FOUND', `There is no team ${JSON.stringify(place.team)}.`);
  return cardOf(place, stored);
}
