import pdfmake, { type Content } from 'pdfmake';
import { plain } from '../../source/blocks.js';
import type { Illustrated } from '../pictures.js';
import { eastAsianLanguage, runsRightToLeft } from '../script.js';
import { ACCENT, INK, MUTED, PAGE, TEXT_WIDTH } from '../theme.js';
import { FontBook } from './font-book.js';
import { BODY_SIZE, destinationOf, line, LINE_HEIGHT, Typesetter } from './typesetter.js';

const NUMBER_WIDTH = 44;

function opening({ title, subtitle, byline }: Illustrated, set: Typesetter): Content[] {
  const lines = [
    ...(title
      ? [{ ...set.text([{ text: title, bold: true }], TEXT_WIDTH, 26), color: `#${ACCENT}`, lineHeight: 1.2 }]
      : []),
    ...(subtitle ? [set.text([{ text: subtitle }], TEXT_WIDTH, 14)] : []),
    ...(byline ? [set.text([{ text: byline }], TEXT_WIDTH)] : []),
  ];
  if (lines.length === 0) return [];
  return [
    ...lines.map((text) => ({ color: `#${MUTED}`, marginBottom: 6, ...text })),
    line(TEXT_WIDTH, ACCENT, 1.5),
  ];
}

function contentsOf({ contents }: Illustrated, set: Typesetter): Content[] {
  if (!contents) return [];
  const entries = contents.entries.map(({ id, level, spans }): Content => {
    const indent = 14 * (level - 1);
    const width = TEXT_WIDTH - indent - NUMBER_WIDTH;
    const title = {
      ...set.text([{ text: plain(spans), bold: level === 1 }], width),
      width,
      linkToDestination: destinationOf(id),
    };
    const page = { pageReference: destinationOf(id), width: NUMBER_WIDTH };
    if (runsRightToLeft(contents.title)) return { columns: [page, title], marginBottom: 4 };
    return {
      columns: [
        { ...title, alignment: 'left' },
        { ...page, alignment: 'right' },
      ],
      margin: [indent, 0, 0, 4],
    };
  });
  const title = {
    ...set.text([{ text: contents.title, bold: true }], TEXT_WIDTH, 13.5),
    color: `#${ACCENT}`,
    marginBottom: 6,
  };
  return [{ stack: [title, ...entries], margin: [0, 4, 0, 12] }];
}

export async function writePdf(document: Illustrated, name: string): Promise<Uint8Array> {
  const fonts = new FontBook(
    eastAsianLanguage(document.language, document.sources.map(({ text }) => text).join('')),
  );
  const set = new Typesetter(document, fonts);
  const content = [
    ...opening(document, set),
    ...contentsOf(document, set),
    ...set.blocks(document.blocks, TEXT_WIDTH),
  ];
  // Where there is none, not even a space is drawn: it would read as the body's last line going on.
  const [header, footer] = [document.header, document.footer].map((text) =>
    text ? set.text([{ text }], TEXT_WIDTH - NUMBER_WIDTH, 8.5) : undefined,
  );
  const color = `#${MUTED}`;

  const dictionary = fonts.dictionary();
  const files = new Set(Object.values(dictionary).map(({ normal }) => [normal].flat()[0]));
  pdfmake.setFonts(dictionary);
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((file) => files.has(file));
  return pdfmake
    .createPdf({
      info: { title: document.title ?? name, author: document.author ?? '', creator: 'Musterlog' },
      language: document.language ?? 'en',
      version: '1.7',
      pageSize: 'A4',
      pageMargins: [PAGE.side, PAGE.top],
      defaultStyle: {
        font: fonts.usual,
        fontSize: BODY_SIZE,
        lineHeight: LINE_HEIGHT,
        lineHeightMode: 'css',
        color: `#${INK}`,
      },
      content,
      header: () => ({ text: '', ...structuredClone(header), color, margin: [PAGE.side, 34, PAGE.side, 0] }),
      footer: (page, pages) => ({
        columns: [
          { text: '', ...structuredClone(footer) },
          { text: `${page} / ${pages}`, width: NUMBER_WIDTH, alignment: 'right', fontSize: 8.5 },
        ],
        color,
        margin: [PAGE.side, 26, PAGE.side, 0],
      }),
      pageBreakBefore: ({ headlineLevel: room, startPosition: { top } }) =>
        room !== undefined && top > PAGE.top + 40 && top + room > PAGE.height - PAGE.top,
    })
    .getBuffer();
}
