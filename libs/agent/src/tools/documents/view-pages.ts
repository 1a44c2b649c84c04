import { z } from 'zod';
import { defineTool, ToolError } from '../tool.js';
import { count, filePath } from '../workspace/file-text.js';
import { type PageViewContext, refusing } from './document-tool.js';

const PAGES_AT_ONCE = 4;
const INSTEAD = "Use inspect_document for the file's structure and text.";

export const viewPages = defineTool({
  name: 'view_pages',
  description:
    `Shows pages of a .pdf, .docx, .pptx or .xlsx file as images, up to ${PAGES_AT_ONCE} at a time. Use it to ` +
    'judge the layout: text that is cut off or overlaps, charts that cannot be read, pages that are nearly ' +
    'empty. For the wording, use inspect_document.',
  schema: z.object({
    path: filePath,
    pages: z
      .array(z.int().min(1))
      .optional()
      .describe('Page or slide numbers, counted from 1. By default the first ones.'),
  }),
  risk: 'low',
  evidence: 'read',
  async run({ path, pages = [] }, context: PageViewContext) {
    const { workspace, publisher, signal } = context;
    // A refusal, so that it cannot be cited as evidence of how the pages look.
    if (!context.acceptsImages)
      throw new ToolError(`Your model takes no images, so pages cannot be shown. ${INSTEAD}`);
    const asked =
      pages.length > 0 ? [...new Set(pages)] : Array.from({ length: PAGES_AT_ONCE }, (_, index) => index + 1);
    const file = { name: path, content: await workspace.readFile(path) };
    const { total, pages: shown } = await refusing(
      publisher.render(file, asked.slice(0, PAGES_AT_ONCE), signal),
      INSTEAD,
    );
    if (shown.length === 0) throw new ToolError(`${path} has only ${count(total, 'page')}.`);
    for (const { png } of shown) await context.showImage(png);
    const numbers = shown.map(({ number }) => number);
    const rest =
      numbers.length < total ? ` For others, call again with their numbers, ${PAGES_AT_ONCE} at a time.` : '';
    return `${path} has ${count(total, 'page')}. Shown, in this order: ${numbers.join(', ')}.${rest}`;
  },
});
