import type { DocumentFile, DocumentFormat, DocumentHeading, Inspection } from '#core';
import { Damage, type Passage, Reading } from './reading.js';

type Reader = (file: DocumentFile, reading: Reading) => Promise<void> | void;

const READERS: Record<DocumentFormat, () => Promise<Reader>> = {
  md: async () => (await import('./read-markdown.js')).readMarkdown,
  html: async () => (await import('./read-html.js')).readHtml,
  docx: async () => (await import('./read-docx.js')).readDocx,
  pdf: async () => (await import('./read-pdf.js')).readPdf,
  xlsx: async () => (await import('./read-xlsx.js')).readXlsx,
  pptx: async () => (await import('./read-pptx.js')).readPptx,
};

const MAX_LISTED = 20;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** In capitals only: "todo" is a word in Spanish, and part of many names. */
const PLACEHOLDER =
  /(?<![\p{L}\p{N}/=_-])(?:TODO|TBD|(?:[Ll]orem\s+[Ii]psum|LOREM\s+IPSUM))(?![\p{L}\p{N}_])/u;

/** As a word processor counts: between spaces, and by the dictionary in scripts that have none. */
function countWords(text: string): number {
  let words = 0;
  for (const [piece] of text.matchAll(/\S{1,500}/gu)) {
    if (!WITHOUT_SPACES.test(piece)) words += Number(/[\p{L}\p{N}]/u.test(piece));
    else for (const { isWordLike } of segmenter.segment(piece)) words += Number(isWordLike);
  }
  return words;
}

function outlineOf(passages: Passage[]): { headings: DocumentHeading[]; words: number } {
  const headings: DocumentHeading[] = [];
  let open: DocumentHeading[] = [];
  let total = 0;
  for (const { text, level, figure } of passages) {
    const words = countWords(text);
    total += words;
    if (level !== undefined && text.trim()) {
      const heading = { title: text.replace(/\s+/g, ' ').trim(), level, words: 0, empty: true };
      open = [...open.filter((above) => above.level < level), heading];
      headings.push(heading);
    } else if (words > 0 || figure) {
      for (const heading of open) Object.assign(heading, { words: heading.words + words, empty: false });
    }
  }
  return { headings, words: total };
}

function placeholderIn(line: string): string[] {
  const at = line.search(PLACEHOLDER);
  return at < 0
    ? []
    : [
        line
          .slice(Math.max(0, at - 40), at + 60)
          .replace(/\s+/g, ' ')
          .trim()
          .toWellFormed(),
      ];
}

export async function inspect(file: DocumentFile, format: DocumentFormat): Promise<Inspection> {
  let reading = new Reading();
  try {
    const read = await READERS[format]();
    await read(file, reading);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const earlier = reading.problems;
    reading = new Reading();
    reading.problems.push(...earlier, error.message);
  }
  const {
    passages,
    problems,
    header,
    footer,
    tables,
    charts,
    images,
    pages,
    sheets,
    contents,
    linkedImages,
  } = reading;
  const lines = passages.flatMap(({ text }) => text.split('\n')).map((line) => line.trimEnd());
  const prose = [...passages.map(({ text, prose }) => prose ?? text), header ?? '', footer ?? ''];
  return {
    ...{ format, tables, charts, images, pages, sheets, contents, linkedImages },
    ...outlineOf(passages),
    ...(header?.trim() && { header: header.trim() }),
    ...(footer?.trim() && { footer: footer.trim() }),
    problems: [...new Set(problems)].slice(0, MAX_LISTED),
    placeholders: prose.flatMap(placeholderIn).slice(0, MAX_LISTED),
    text: lines.filter(Boolean).join('\n'),
  };
}
