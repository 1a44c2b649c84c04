import { extractFormFields, getDocumentProxy, getMeta, inspectPages } from 'unpdf';
import { damaged, encrypted, Refusal } from '../refusal.js';
import { PdfLayout } from './pdf-layout.js';
import { linesOf } from './pdf-lines.js';
import type { Source } from './source.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A scan may carry this much text, as a stamp or a page number. */
const STAMP = 40;
/** Looking for an image means decoding it, so a file with no text at all is judged by its first pages. */
const SAMPLE_PAGES = 3;
const CURE = 'Run text recognition (OCR) on the file, and add the result.';

/** Such as "pages 2-4, 9". */
function pageList(pages: number[]): string {
  const ranges = pages.map((page, index) => {
    const [follows, leads] = [pages[index - 1] === page - 1, pages[index + 1] === page + 1];
    return follows ? (leads ? '' : `-${page}`) : `, ${page}`;
  });
  return `${pages.length > 1 ? 'pages' : 'page'} ${ranges.join('').slice(2)}`;
}

async function scansAmong(pdf: Pdf, pages: number[]): Promise<number[]> {
  const scans: number[] = [];
  for (const page of pages) {
    const [found] = (await inspectPages(pdf, { pages: [page] })).pages;
    if (found && found.imageCoverage > (found.textLength > 0 ? 0.5 : 0)) scans.push(page);
    await pdf.cleanup();
  }
  return scans;
}

async function readPages(pdf: Pdf, { writer, warn, progress }: Source): Promise<void> {
  const layout = new PdfLayout(writer);
  const fields = Map.groupBy(await extractFormFields(pdf).catch(() => []), ({ pageNumber }) => pageNumber);
  const [sparse, broken]: [number[], number[]] = [[], []];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number).catch(() => undefined);
    const content = await page?.getTextContent().catch(() => undefined);
    const items = content?.items.filter((item) => 'str' in item) ?? [];
    layout.writePage(number, linesOf(items));
    for (const { name, value } of fields.get(number) ?? []) if (value) writer.text(`${name}: ${value}`);
    if (!content) broken.push(number);
    else if (items.reduce((sum, { str }) => sum + str.trim().length, 0) < STAMP) sparse.push(number);
    page?.cleanup();
    progress(number / pdf.numPages);
  }
  if (broken.length === pdf.numPages) throw damaged('none of its pages can be read');
  if (broken.length > 0) warn(`Left out as damaged: ${pageList(broken)}.`);
  if (sparse.length === pdf.numPages && (await scansAmong(pdf, sparse.slice(0, SAMPLE_PAGES))).length > 0) {
    throw new Refusal('scanned', `The PDF is a scan: its pages are images, with no text to read. ${CURE}`);
  }
  const scans = sparse.length < pdf.numPages ? await scansAmong(pdf, sparse) : [];
  if (scans.length > 0)
    warn(
      `There is an image but little or no text on ${pageList(scans)}. If that is a scan, it was not read. ${CURE}`,
    );
}

/** Returns what the file says of itself. unpdf takes the tables for East Asian fonts from pdfjs-dist. */
export async function read(source: Source): Promise<{ title?: string; date?: Date }> {
  const pdf = await getDocumentProxy(new Uint8Array(source.bytes), { verbosity: 0 }).catch(
    (error: unknown) => {
      throw (error as Error).name === 'PasswordException' ? encrypted() : error;
    },
  );
  try {
    await readPages(pdf, source);
    const { info } = await getMeta(pdf, { parseDates: true });
    const date = [info.ModDate, info.CreationDate].find((value) => value instanceof Date);
    return { title: info.Title, date };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
