import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { knowledgeFiles, MAX_QUERY_CHARACTERS, type Passages } from '#core';
import { describePlace, knowledgeScopes, type KnowledgeScope } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import { missionTool, type MissionToolContext } from '../mission/mission-tool.js';
import { ToolError } from '../tool.js';

const PASSAGES = { found: 6, read: 10 };
const PATIENCE_MS = 60_000;

/** Waits a while for files that are being read, since an answer without them would look like the whole truth. */
async function scopesOf(context: MissionToolContext): Promise<KnowledgeScope[]> {
  const scopes = knowledgeScopes(await context.mission());
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    const files = await knowledgeFiles(context.aggregates, scopes);
    if (files.length === 0)
      throw new ToolError('The user has given this mission and its team no files to search.');
    const settled = files.every(({ reading, failure }) => reading ?? failure);
    if (settled || context.signal.aborted || Date.now() > deadline) return scopes;
    await delay(250);
  }
}

function describe({ passages, notes }: Passages): string {
  const shown = passages.map(({ file, name, number, of, place, text }) => {
    const source = [name, describePlace(place)].filter(Boolean).join(', ');
    return `${file}, passage ${number} of ${of}:\n${untrusted(`[${source}]\n${text}`)}`;
  });
  return paragraphs(...shown, ...notes.slice(0, 10));
}

export const searchKnowledge = missionTool({
  name: 'search_knowledge',
  description: "Searches the user's knowledge files. Each passage comes with the file and place to cite.",
  schema: z.object({
    query: z.string().trim().min(1).max(MAX_QUERY_CHARACTERS).describe('Words that the passage would hold.'),
    file: z.string().optional().describe('Only in the file with this name or id.'),
  }),
  evidence: 'read',
  readsOutside: true,
  async run(args, context) {
    const found = await context.knowledge.search({
      ...args,
      scopes: await scopesOf(context),
      limit: PASSAGES.found,
    });
    return paragraphs(found.passages.length === 0 && 'No passage matches. Try other words.', describe(found));
  },
});

export const readKnowledge = missionTool({
  name: 'read_knowledge',
  description: `Reads on in a knowledge file, ${PASSAGES.read} passages at a time.`,
  schema: z.object({
    file: z.string().describe('Its name or id.'),
    from: z.int().min(0).optional().describe("The first passage's number."),
  }),
  evidence: 'read',
  readsOutside: true,
  async run({ file, from = 1 }, context) {
    const scopes = await scopesOf(context);
    return describe(
      await context.knowledge.read({ scopes, file, from: Math.max(from, 1), limit: PASSAGES.read }),
    );
  },
});
