import { z } from 'zod';
import { dayOf, tidyLine, type ListedSource } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import { ToolError } from '../tool.js';
import { count, firstPage } from '../workspace/file-text.js';
import { actorOf, idOf, researchTool, sourceId } from './research-tool.js';
import { showMatches, showPart } from './show-source.js';

const PART = 12_000;

export const readSource = researchTool({
  name: 'read_source',
  description:
    'Reads the stored text of a source, which is what quotations are checked against. It gives ' +
    `${PART} characters at a time, or with find, the passages around some words.`,
  schema: z.object({
    source: sourceId.describe('Its id, such as src-1a2b3c.'),
    offset: z.int().min(0).optional().describe('The character to start at.'),
    find: z.string().max(1000).optional().describe('Words to look for, in any case. Not a pattern.'),
  }),
  risk: 'low',
  evidence: 'read',
  async run({ source: id, offset = 0, find }, { sources, missionId }) {
    const source = await sources.get(missionId, idOf(id));
    return find?.trim() ? showMatches(source, find, offset) : showPart(source, offset, PART);
  },
});

function entryOf({
  id,
  title,
  finalUrl,
  fetchedAt,
  publishedAt,
  warnings,
  replacedBy,
}: ListedSource): string {
  const dates = [publishedAt && `dated ${dayOf(publishedAt)}`, `fetched ${dayOf(fetchedAt)}`].filter(Boolean);
  return [
    `${id}: ${title}`,
    `${finalUrl} (${dates.join(', ')})`,
    ...warnings.map(({ text }) => `Flag: ${tidyLine(text, 500)}`),
    ...(replacedBy ? [`A later fetch gave other text: ${replacedBy}.`] : []),
  ].join('\n  ');
}

export const listSources = researchTool({
  name: 'list_sources',
  description:
    'Lists the pages that anyone in this mission has stored, with their flags, and then the addresses that ' +
    'could not be fetched.',
  schema: z.object({ offset: z.int().min(0).optional().describe('How many entries to skip.') }),
  risk: 'low',
  evidence: 'read',
  async run({ offset = 0 }, context) {
    const { sources, failures } = await context.sources.list(context.missionId);
    const entries = [
      ...sources.map(entryOf),
      ...failures.map(({ url, kind, reason }) => `Not fetched (${kind}): ${url}\n  ${reason}`),
    ];
    if (entries.length === 0) return 'No page has been fetched yet.';
    const shown = firstPage(entries.slice(offset));
    const next = offset + shown.length;
    return paragraphs(
      `${count(sources.length, 'source')} stored, and ${failures.length} not fetched.`,
      untrusted(shown.join('\n')),
      next < entries.length && `[There are more. Call again with offset ${next}.]`,
    );
  },
});

const KINDS = { contradicted: 'contradicted', stale: 'stale', not_primary: 'notPrimary' } as const;

export const flagSource = researchTool({
  name: 'flag_source',
  description:
    "Records a doubt about a source. The whole team sees it, and it is printed in a report's references. " +
    'contradicted: another stored source says otherwise. stale: it is out of date. not_primary: it only ' +
    'repeats another source, and can then no longer carry a conclusion.',
  schema: z.object({
    source: sourceId.describe('The id of the source in doubt.'),
    flag: z.enum(['contradicted', 'stale', 'not_primary']),
    note: z.string().trim().min(1).max(300).describe("Why, in a sentence for the report's readers."),
    by: sourceId.optional().describe('For contradicted: the id of the source that says otherwise.'),
    quotation: z.string().optional().describe('For contradicted: the exact words of that other source.'),
    withdraw: z.boolean().optional().describe('Takes back a flag of this kind that you set.'),
  }),
  risk: 'low',
  async run({ source: written, flag, note, by, quotation, withdraw }, context) {
    const { sources, missionId } = context;
    const [source, kind] = [idOf(written), KINDS[flag]];
    if (withdraw) {
      await sources.withdrawFlag(missionId, source, kind, actorOf(context));
      return `${source} has no ${flag} flag of yours now.`;
    }
    const against =
      kind === 'contradicted' && by && quotation
        ? { source: idOf(by), quotation: quotation.replace(/^["“]([^"“”]*)["”]$/, '$1') }
        : undefined;
    if (kind === 'contradicted' && !against)
      throw new ToolError('Give the source that says otherwise as `by`, and its exact words as `quotation`.');
    await sources.flag(missionId, { source, kind, note, against }, actorOf(context));
    return `${source} is flagged as ${flag}. A compiled report that cites it must be compiled again.`;
  },
});
