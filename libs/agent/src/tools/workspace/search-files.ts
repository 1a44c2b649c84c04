import { z } from 'zod';
import { defineTool } from '../tool.js';
import { firstPage, globPattern } from './file-text.js';

const MAX_MATCHES = 200;

export const searchFiles = defineTool({
  name: 'search_files',
  onlyLooks: true,
  description:
    "Finds the lines in the workspace's text files that match a regular expression, and gives each as " +
    `path:line:text, up to ${MAX_MATCHES} of them. A match cannot span lines. Binary files are skipped, ` +
    'and so are ignored files unless path names one.',
  schema: z.object({
    pattern: z.string().min(1).describe('A regular expression. Escape ( [ { . * + ? with a backslash.'),
    path: z.string().optional().describe('A folder or one file. By default, the whole workspace.'),
    glob: globPattern,
    ignoreCase: z.boolean().optional().describe('Match upper and lower case alike.'),
  }),
  risk: 'low',
  evidence: 'read',
  async run({ path = '.', ...query }, { workspace }) {
    const lines = await workspace.search({ ...query, path });
    if (lines.length === 0) return 'No line matches. Binary and ignored files were not searched.';
    const page = firstPage(lines.slice(0, MAX_MATCHES));
    if (page.length < lines.length) {
      page.push(
        `[The first ${page.length} matches. For the rest, narrow the pattern, the path or the glob.]`,
      );
    }
    return page.join('\n');
  },
});
