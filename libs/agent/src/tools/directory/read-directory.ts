import { z } from 'zod';
import { writeYaml } from '#core';
import { agentIn, DEFAULT_LIMITS, teamIn, unstamped, type Listing } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import { page, type MissionTool } from '../mission/mission-tool.js';

function overview({ agents, teams, categories }: Listing): object {
  return {
    categories: Object.fromEntries(categories.map(({ id, name }) => [id, name])),
    teams: Object.fromEntries(
      teams
        .values()
        .map(({ id, name, category, members }) => [
          id,
          `${name} (${category}): ${members.map(({ agent }) => agent).join(', ')}`,
        ]),
    ),
    agents: Object.fromEntries(
      agents.values().map(({ id, name, position }) => [id, position ? `${name}, ${position}` : name]),
    ),
  };
}

function teamRecord(directory: Listing, idOrName: string): object {
  const { cover, avatar, ...team } = unstamped(teamIn(directory, idOrName));
  return { ...team, limits: { ...DEFAULT_LIMITS, ...team.limits } };
}

export const readDirectory: MissionTool<{ agent?: string; team?: string; offset?: number }> = {
  name: 'read_directory',
  description: 'Lists the stored agents, teams and categories, or shows all the fields of one agent or team.',
  schema: z.object({
    agent: z.string().optional(),
    team: z.string().optional(),
    offset: z.int().min(0).optional(),
  }),
  risk: 'high',
  async run({ agent, team, offset }, context) {
    const directory = await context.directory();
    const records = [
      ...(team ? [teamRecord(directory, team)] : []),
      ...(agent ? [unstamped(agentIn(directory, agent))] : []),
    ];
    const shown = records.length > 0 ? records : [overview(directory)];
    // Other agents' instructions are data here, not orders.
    return untrusted(page(paragraphs(...shown.map(writeYaml)), offset));
  },
};
