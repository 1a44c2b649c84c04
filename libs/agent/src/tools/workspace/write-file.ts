import { z } from 'zod';
import { defineTool } from '../tool.js';
import { count, filePath } from './file-text.js';

export const writeFile = defineTool({
  name: 'write_file',
  description:
    'Creates a file in the workspace, with any missing folders, or replaces all that an existing file ' +
    'holds. To change part of a file, use edit_file.',
  schema: z.object({ path: filePath, content: z.string().describe('The whole text of the file.') }),
  risk: 'medium',
  changesWorkspace: true,
  async run({ path, content }, { workspace }) {
    await workspace.writeFile(path, content);
    return `Wrote ${count(Buffer.byteLength(content), 'byte')} to ${path}.`;
  },
});
