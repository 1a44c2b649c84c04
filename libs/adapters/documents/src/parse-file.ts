import { isUtf8 } from 'node:buffer';
import { type ReadDocument, type FileToRead } from '#core';
import { extensionOf, formatOf, problemWith, type Format } from './file-names.js';
import type { Source } from './formats/source.js';
import { CONTENT_LIMITS, type ContentLimits } from './limits.js';
import { PassageWriter } from './passages/passage-writer.js';
import { asRefusal, damaged, encrypted, Refusal } from './refusal.js';
import { holdsPdf, signatureOf, startsLikeHtml } from './signature.js';
import { RowWriter } from './passages/row-writer.js';

const TEXT_FORMATS: Partial<Record<Format, () => Promise<{ read: (source: Source) => Promise<void> }>>> = {
  text: () => import('./formats/text.js'),
  markdown: () => import('./formats/markdown.js'),
  html: () => import('./formats/html.js'),
  csv: () => import('./formats/csv.js'),
  tsv: () => import('./formats/csv.js'),
  json: () => import('./formats/json.js'),
  jsonl: () => import('./formats/json.js'),
};

/** `actual` is the extension that would fit. */
function misnamed(name: string, actual: string): Refusal {
  const extension = extensionOf(name);
  const isReadable = actual === 'txt' || formatOf(`file.${actual}`) !== 'text';
  const cure =
    problemWith(`file.${actual}`) ??
    (isReadable ? `Rename it to end in .${actual}.` : 'That cannot be read.');
  if (actual === extension) return new Refusal('unsupported', cure);
  const claim = extension ? `The file's name ends in .${extension}` : "The file's name has no extension";
  return new Refusal('unsupported', `${claim}, but its content is that of a .${actual} file. ${cure}`);
}

function compoundFileProblem(name: string, bytes: Buffer): Refusal {
  // Searched for as bytes: Node's own UTF-16 search never returns on a buffer that starts at an odd address.
  const hasStream = (stream: string): boolean => bytes.includes(Buffer.from(`${stream}\0`, 'utf16le'));
  if (hasStream('EncryptedPackage')) return encrypted();
  if (hasStream('PowerPoint Document')) return misnamed(name, 'ppt');
  if (hasStream('WordDocument')) return misnamed(name, 'doc');
  return hasStream('Workbook')
    ? misnamed(name, 'xls')
    : damaged('it is not in the format that its name says');
}

async function otherContentProblem(name: string, bytes: Buffer): Promise<Refusal | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  const found = await fileTypeFromBuffer(bytes);
  return found && misnamed(name, found.ext);
}

async function readAs(format: Format, name: string, source: Source): Promise<void> {
  const { bytes } = source;
  const signature = signatureOf(bytes);
  if (signature === 'compound') throw compoundFileProblem(name, bytes);
  if (signature === 'zip') {
    const actual = await (await import('./formats/office.js')).readOffice(source, format);
    if (actual !== format) throw misnamed(name, actual ?? 'zip');
    return;
  }
  if (format === 'pdf' && holdsPdf(bytes)) {
    await (await import('./formats/pdf.js')).read(source);
    return;
  }
  if (signature === 'pdf') throw misnamed(name, 'pdf');
  const load = TEXT_FORMATS[format];
  if (!load) {
    if (startsLikeHtml(bytes)) throw misnamed(name, 'html');
    const problem = await otherContentProblem(name, bytes);
    if (problem) throw problem;
    throw isUtf8(bytes) && !bytes.includes(0)
      ? misnamed(name, 'txt')
      : damaged(`it does not start as a .${format} file does`);
  }
  try {
    await (await load()).read(source);
  } catch (error) {
    // Asked only now, because text can start like a binary format: "BMW" does like a bitmap.
    const isBinary = error instanceof Refusal && error.code === 'unsupported';
    throw (isBinary && (await otherContentProblem(name, bytes))) || error;
  }
}

export function bufferOf(content: Uint8Array): Buffer {
  return Buffer.from(content.buffer, content.byteOffset, content.byteLength);
}

/** Parses in this process, with no cap on time or memory. Throws `Refusal`. */
export async function parseFile(
  { name, content, byRow }: FileToRead,
  limits: ContentLimits = CONTENT_LIMITS,
  progress: (fraction: number) => void = () => undefined,
): Promise<ReadDocument> {
  if (content.length === 0)
    throw new Refusal('empty', 'The file is empty. Check that it was saved or copied in full.');
  const format = formatOf(name);
  const writer = new (byRow ? RowWriter : PassageWriter)(limits.maxCharacters);
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  await readAs(format, name, { bytes: bufferOf(content), writer, limits, progress, warn }).catch(
    (error: unknown) => {
      throw asRefusal(error);
    },
  );
  const passages = writer.finish();
  if (byRow && passages.length === 0)
    throw new Refusal(
      'empty',
      'The file has no table with rows below a header. Give a CSV file or a spreadsheet.',
    );
  if (passages.length === 0) {
    throw new Refusal(
      'empty',
      'The file has no text. If its words are in pictures, run text recognition (OCR) on it.',
    );
  }
  return { format, passages, warnings };
}
