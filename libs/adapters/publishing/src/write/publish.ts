import path from 'node:path';
import { type DocumentFile, type DocumentFormat, type Publication, PublishingError } from '#core';
import { inspect } from '../read/inspect.js';
import { everyBlock, plain } from '../source/blocks.js';
import { readManuscript } from '../source/manuscript.js';
import { type Illustrated, illustrate } from './pictures.js';

export interface Order {
  sources: DocumentFile[];
  targets: { name: string; format: DocumentFormat }[];
  images: [path: string, content: Uint8Array][];
}

const WRITERS = {
  html: async () => (await import('./html.js')).writeHtml,
  docx: async () => (await import('./docx/write-docx.js')).writeDocx,
  pdf: async () => (await import('./pdf/write-pdf.js')).writePdf,
  xlsx: async () => (await import('./xlsx/write-xlsx.js')).writeXlsx,
  pptx: async () => (await import('./pptx/write-pptx.js')).writePptx,
};

async function write(document: Illustrated, name: string, format: DocumentFormat): Promise<DocumentFile[]> {
  if (format === 'md') return (await import('./markdown.js')).writeMarkdown(document, name);
  const file = { name, content: await (await WRITERS[format]())(document, path.posix.parse(name).name) };
  const { problems } = await inspect(file, format);
  if (problems.length > 0) throw new PublishingError(`${name} came out damaged: ${problems.join(' ')}`);
  return [file];
}

export async function publish({ sources, targets, images }: Order): Promise<Publication> {
  const document = await illustrate(readManuscript(sources), new Map(images));
  if (document.blocks.length === 0) throw new PublishingError('The sources hold no text.');
  const cells = everyBlock(document.blocks).flatMap((block) =>
    block.kind === 'table' ? block.rows.flat() : [],
  );
  if (
    targets.some(({ format }) => format !== 'xlsx') &&
    cells.some(({ formula, spans }) => formula && plain(spans) === `=${formula}`)
  ) {
    document.warnings.add(
      'Only a spreadsheet calculates. For the other formats, put the result before the formula: 42 `fx: SUM(B2:B4)`.',
    );
  }
  const files: DocumentFile[] = [];
  for (const { name, format } of targets) files.push(...(await write(document, name, format)));
  return { files, warnings: [...document.warnings] };
}
