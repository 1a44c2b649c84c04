import { getResolvedPDFJS } from 'unpdf';
import { bidi } from '../write/bidi.js';
import { RIGHT_TO_LEFT } from '../write/script.js';
import type { PdfPage } from './open-pdf.js';
import { MONOSPACE } from './reading.js';

export interface Line {
  text: string;
  /** Without what is in a monospaced font. */
  prose: string;
  left: number;
  right: number;
  /** From the top of the page to the baseline. */
  y: number;
  size: number;
  /** Whether a space was drawn after it. Undefined where that cannot be told. */
  endsInSpace?: boolean;
  /** Whether an image was drawn next. Undefined where that cannot be told. */
  beforeImage?: boolean;
}

export interface PageContent {
  lines: Line[];
  images: number;
  height: number;
}

const countVisible = (text: string): number => text.replace(/\s/g, '').length;

/** PDF.js drops the spaces at the ends of lines from its text. The drawing operations still have them. */
async function drawnOn(
  page: PdfPage,
): Promise<{ spacesAfter: Set<number>; visible: number; imagesAfter: number[] }> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const drawn = { spacesAfter: new Set<number>(), visible: 0, imagesAfter: [] as number[] };
  fnArray.forEach((operation, index) => {
    if (operation === OPS.paintImageXObject || operation === OPS.paintInlineImageXObject)
      drawn.imagesAfter.push(drawn.visible);
    if (operation !== OPS.showText) return;
    const [glyphs] = argsArray[index] as [(number | { unicode: string } | null)[]];
    for (const glyph of glyphs) {
      if (typeof glyph !== 'object' || glyph === null) continue;
      if (/^\s+$/.test(glyph.unicode)) drawn.spacesAfter.add(drawn.visible);
      drawn.visible += countVisible(glyph.unicode);
    }
  });
  return drawn;
}

function isCode({ commonObjs }: PdfPage, font: string): boolean {
  return (
    commonObjs.has(font) && MONOSPACE.test((commonObjs.get(font) as { name?: string } | null)?.name ?? '')
  );
}

/** From the order in which a line is seen to that in which it is read, or back. It runs the way of most of its letters. */
function turned(text: string): string {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  const letters = text.match(/\p{L}/gu) ?? [];
  const direction =
    letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length * 2 > letters.length ? 'rtl' : 'ltr';
  return bidi.getReorderedString(text, bidi.getEmbeddingLevels(text, direction));
}

/** In the order in which they were drawn, which is the order of reading in what word processors write. */
export async function contentOf(page: PdfPage): Promise<PageContent> {
  const { items } = await page.getTextContent({ disableNormalization: true });
  const drawn = await drawnOn(page);
  const viewport = page.getViewport({ scale: 1 });
  const texts = items.filter((item) => 'str' in item).filter(({ str }) => str.trim());
  const inStep = texts.reduce((sum, { str }) => sum + countVisible(str), 0) === drawn.visible;
  const lines: Line[] = [];
  let seen = 0;
  for (const { str, transform, width, height: size, fontName } of texts) {
    const [x = 0, y = 0] = viewport.convertToViewportPoint(
      Number(transform[4]),
      Number(transform[5]),
    ) as number[];
    // PDF.js turns each piece by itself, where the whole line must be turned.
    const text = turned(str).replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize('NFKC'));
    const prose = isCode(page, fontName) ? ' ' : text;
    let line = lines.at(-1);
    if (line && Math.abs(y - line.y) < 0.6 * Math.max(size, line.size)) {
      const gap = (x - line.right) / size;
      const between = Math.abs(gap) > 1 ? '\t' : gap > 0.15 || line.endsInSpace ? ' ' : '';
      Object.assign(line, {
        text: line.text + between + text,
        prose: line.prose + between + prose,
        right: x + width,
        size: Math.max(size, line.size),
      });
    } else lines.push((line = { text, prose, left: x, right: x + width, y, size }));
    seen += countVisible(str);
    line.endsInSpace = inStep ? drawn.spacesAfter.has(seen) : undefined;
    line.beforeImage = inStep ? drawn.imagesAfter.includes(seen) : undefined;
  }
  for (const line of lines) line.text = turned(line.text);
  page.cleanup();
  return { lines, images: drawn.imagesAfter.length, height: viewport.height };
}
