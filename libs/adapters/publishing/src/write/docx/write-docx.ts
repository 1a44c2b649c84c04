import { Document, Footer, Header, Packer, PageNumber, Paragraph, Tab, TableOfContents, TextRun } from 'docx';
import { estimatePageNumbersWith } from 'docx/layout';
import type { Illustrated } from '../pictures.js';
import { repack } from '../repack.js';
import { runsRightToLeft } from '../script.js';
import { ACCENT, PAGE, TEXT_WIDTH } from '../theme.js';
import { Body, textRuns } from './body.js';
import { stylesFor, twips } from './styles.js';

function opening(
  { title, subtitle, byline, contents }: Illustrated,
  body: Body,
): (Paragraph | TableOfContents)[] {
  const lines = Object.entries({ Title: title, Subtitle: subtitle, Byline: byline }).filter(
    ([, text]) => text,
  );
  const border = { bottom: { style: 'single', size: 12, color: ACCENT, space: 10 } } as const;
  const paragraphs = lines.map(([style, text = ''], index) =>
    body.paragraph([{ text }], {
      style,
      ...(index === lines.length - 1 && { border, spacing: { after: twips(16) } }),
    }),
  );
  if (!contents) return paragraphs;
  return [
    ...paragraphs,
    body.paragraph([{ text: contents.title }], { style: 'TOCHeading' }),
    new TableOfContents(contents.title, { hyperlink: true, headingStyleRange: '1-3' }),
  ];
}

/** The library puts a chart's labels under its negative bars, and writes all contents from left to right. */
function mend(content: Uint8Array, { contents }: Illustrated): Uint8Array {
  return repack(content, (parts) => {
    for (const name of parts.names.filter((part) => /^word\/charts\/[^/]+\.xml$/.test(part))) {
      parts.edit(name, (xml) => xml.replaceAll('<c:tickLblPos val="nextTo"/>', '<c:tickLblPos val="low"/>'));
    }
    if (contents && runsRightToLeft(contents.title)) {
      parts.edit('word/document.xml', (xml) =>
        xml.replace(/<w:pStyle w:val="TOC\d"\/><w:tabs>.*?<\/w:tabs>/g, '$&<w:bidi/>'),
      );
    }
  });
}

export async function writeDocx(document: Illustrated, name: string): Promise<Uint8Array> {
  const body = new Body(document);
  const children = [...opening(document, body), ...body.blocks(document.blocks)];
  const footer = new Paragraph({
    style: 'Footer',
    bidirectional: runsRightToLeft(document.footer ?? '') || undefined,
    tabStops: [{ type: 'right', position: twips(TEXT_WIDTH) }],
    children: [
      ...textRuns(document.footer ?? ''),
      ...[new Tab(), PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES].map(
        (child) => new TextRun({ children: [child] }),
      ),
    ],
  });
  const [side, top] = [twips(PAGE.side), twips(PAGE.top)];
  const content = await Packer.toBuffer(
    new Document({
      title: document.title ?? name,
      creator: document.author ?? 'Musterlog',
      lastModifiedBy: document.author ?? 'Musterlog',
      styles: stylesFor(document),
      numbering: { config: body.numberings },
      // With page numbers written in, Word shows the contents as they are, and does not ask to update them.
      pageNumbers: estimatePageNumbersWith({ guess: true }),
      sections: [
        {
          properties: { page: { margin: { top, bottom: top, left: side, right: side } } },
          headers: document.header
            ? {
                default: new Header({
                  children: [body.paragraph([{ text: document.header }], { style: 'Header' })],
                }),
              }
            : undefined,
          footers: { default: new Footer({ children: [footer] }) },
          children,
        },
      ],
    }),
  );
  return mend(content, document);
}
