import { z } from 'zod';
import { DocumentError, draftText, reportFormOf, reportOf } from '#core';
import { citedIds, compileReport as compile, reportFlags, type Report } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import { ToolError } from '../tool.js';
import { count, filePath, firstPage } from '../workspace/file-text.js';
import { researchTool } from './research-tool.js';

const listOf = (lines: string[]): string => untrusted(firstPage(lines).join('\n'));

export const compileReport = researchTool({
  name: 'compile_report',
  description:
    'Checks Markdown drafts and joins them, in order, into one report with numbered markers and one list of ' +
    'references. In a draft, every paragraph, list item and table row cites as [src-1a2b3c: "exact words"], ' +
    'except under the headings Method, Limits and Open questions. Under Conclusion, Summary, Answer or ' +
    'Recommendations, each needs a primary source. Write no list of references yourself. If anything is ' +
    'wrong, it says what and writes nothing. A compiled report can be a draft again, and can be its own output.',
  schema: z.object({
    drafts: z.array(filePath).min(1).max(50).describe('The Markdown files to join.'),
    output: filePath.describe('The report to write, such as report.md.'),
  }),
  risk: 'medium',
  changesWorkspace: true,
  async run({ drafts: names, output }, { workspace, sources, missionId }) {
    const other = [...names, output].find((name) => reportFormOf(name) !== 'markdown');
    if (other !== undefined)
      throw new ToolError(`Drafts and the output are .md files, and ${other} is not one.`);
    const drafts: Report[] = [];
    for (const name of new Set(names)) {
      try {
        drafts.push(reportOf(name, await draftText(workspace, name)));
      } catch (error) {
        throw error instanceof DocumentError ? new ToolError(`${name}: ${error.message}`) : error;
      }
    }
    const cited = await sources.cited(missionId, drafts.flatMap(citedIds));
    const compiled = compile(output, drafts, cited);
    if (!compiled.ok)
      throw new ToolError(
        paragraphs('Nothing was written. Mend these, and compile again:', listOf(compiled.problems)),
      );

    const { report } = compiled;
    await workspace.writeFile(output, report.text);
    const flags = reportFlags(report, cited);
    return paragraphs(
      `Wrote ${output}, with ${count(report.references.length, 'reference')}. Every quotation is in its source.`,
      flags.length > 0 && `Make sure that the text allows for these flags:\n${listOf(flags)}`,
    );
  },
});
