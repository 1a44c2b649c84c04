import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { z } from 'zod';
import { idempotencyKey, viewOf } from './mission-view.js';
import { ACTS, READS, tool, type McpTool } from './tool.js';

export const listTeams = tool({
  name: 'list_teams',
  description: 'Lists the teams that can take a mission, and what each is for.',
  input: z.strictObject({}),
  annotations: READS,
  async run(_args, { client, signal }) {
    const teams = await Array.fromAsync(client.directory.teams({ signal }));
    return {
      teams: teams.map(({ id, name, purpose, modelProblem }) => ({
        id,
        name,
        purpose,
        problem: modelProblem,
      })),
    };
  },
});

const file = z
  .strictObject({ name: z.string(), text: z.string().optional(), base64: z.base64().optional() })
  .refine(
    ({ text, base64 }) => (text === undefined) !== (base64 === undefined),
    'give either text or base64',
  );

const remoteInput = z.strictObject({
  goal: z.string().describe('What is wanted, in full. The team sees nothing of your conversation.'),
  team: z.string().optional().describe('An id from list_teams. The default team if left out.'),
  criteria: z.array(z.string()).optional().describe('What the result is verified against.'),
  checks: z.array(z.string()).optional().describe('Shell commands that must exit 0 on the result.'),
  files: z
    .array(file)
    .max(50)
    .refine(
      (all) => new Set(all.map(({ name }) => name.normalize())).size === all.length,
      'two have one name',
    )
    .optional()
    .describe('Documents for the team to search and read.'),
  repository: z.string().optional().describe('A repository registered in Musterlog, to work on a copy of.'),
  budgetUsd: z.number().optional().describe("The most that it may spend. The team's own cap if left out."),
  approvePlans: z.boolean().optional().describe('Approves plans in advance, but never a risky action.'),
  idempotencyKey,
});

const localInput = remoteInput.extend({
  dir: z
    .string()
    .refine((dir) => path.isAbsolute(dir), 'give an absolute path')
    .optional()
    .describe("A folder's absolute path. The team works on a copy, and the folder is never changed."),
});

export const startMission = (local: boolean): McpTool<unknown> =>
  tool<z.output<typeof localInput>>({
    name: 'start_mission',
    description:
      'Gives a goal to a team of agents, and returns at once. The mission runs in the background and spends money, up to its budget.',
    input: local ? localInput : remoteInput,
    annotations: ACTS,
    async run({ files = [], dir, idempotencyKey = randomUUID(), ...input }, { client, signal }) {
      const documents = files.map(({ name, text, base64 = '' }) => ({
        name,
        content: text === undefined ? Buffer.from(base64, 'base64') : Buffer.from(text),
      }));
      await client.knowledge.addAll({ start: idempotencyKey }, documents, { signal });
      const { id } = await client.missions.start(input, { idempotencyKey, dir, signal });
      // It has started, so its id must reach the caller even if it cannot be read yet.
      return client.missions
        .get(id, { signal })
        .then(viewOf, () => ({ mission: id, next: 'Call follow_mission.' }));
    },
  });
