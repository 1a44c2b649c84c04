import { posix } from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import { defineTool } from '../tool.js';
import { firstPage, globPattern } from './file-text.js';

const MAX_FILES = 1000;

/** Models write a glob from the root as often as from the folder that they named, so both count. */
function matching(files: string[], folder: string, glob: string): string[] {
  const matches = picomatch(glob, { dot: true, basename: !glob.includes('/') });
  const base = posix.resolve('/workspace', folder);
  return files.filter((file) => matches(file) || matches(posix.relative(base, `/workspace/${file}`) || file));
}

export const listFiles = defineTool({
  name: 'list_files',
  onlyLooks: true,
  description:
    "Lists the files in a folder of the workspace, at every depth, as paths from the workspace's root. " +
    'Files that .gitignore excludes, such as installed dependencies, are left out.',
  schema: z.object({
    path: z.string().optional().describe('The folder. By default, the whole workspace.'),
    glob: globPattern,
  }),
  risk: 'low',
  evidence: 'read',
  async run({ path = '.', glob }, { workspace }) {
    const all = await workspace.listFiles(path);
    const files = glob ? matching(all, path, glob) : all;
    if (files.length === 0) {
      const what = glob ? `No file matches ${glob}` : 'There are no files';
      return `${what} in ${JSON.stringify(path)}. Ignored files are not listed.`;
    }
    // Quoted, a name with a line break in it cannot pass for two files.
    const names = files
      .slice(0, MAX_FILES)
      .map((file) => (/\p{Cc}/u.test(file) ? JSON.stringify(file) : file));
    const page = firstPage(names);
    if (page.length < files.length) {
      page.push(`[The first ${page.length} of ${files.length} files. For the rest, give a path or a glob.]`);
    }
    return page.join('\n');
  },
});
