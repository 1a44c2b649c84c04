import pptxgen from 'pptxgenjs';
import { type Block, type Heading, headingsIn, plain } from '../../source/blocks.js';
import type { Illustrated } from '../pictures.js';
import { repack } from '../repack.js';
import { linesTaken, runsRightToLeft } from '../script.js';
import { ACCENT, MUTED, OFFICE_FONT, WHITE } from '../theme.js';
import { BODY, Pages } from './paginate.js';
import { addItems, box, runsOf, type Slide } from './slide-items.js';

type Deck = pptxgen.default;
interface Section {
  heading?: Heading;
  blocks: Block[];
}

/** The names that PowerPoint gives such layouts, by which a reader tells them apart. */
const LAYOUTS = {
  cover: 'Title Slide',
  divider: 'Section Header',
  contents: 'Contents',
  content: 'Title and Content',
};

function defineLayouts(deck: Deck, { header, footer }: Illustrated, turned: boolean): void {
  const title = (y: number, height: number, color: string) => ({
    placeholder: {
      text: '',
      options: {
        name: 'title',
        type: 'title',
        ...box(BODY.x, y, BODY.width, height),
        color,
        bold: true,
        align: 'left',
        valign: 'bottom',
        margin: 0,
      },
    } as const,
  });
  const bar = (y: number, color: string) => ({
    rect: { ...box(BODY.x + (turned ? BODY.width - 64 : 0), y, 64, 3), fill: { color } },
  });
  const margin = (objectName: string, y: number, text?: string) =>
    text
      ? [
          {
            text: {
              text,
              options: {
                ...box(BODY.x, y, BODY.width - 70, 20),
                objectName,
                fontSize: 10,
                color: MUTED,
                margin: 0,
              },
            },
          },
        ]
      : [];
  const page = () => ({
    background: { color: WHITE },
    slideNumber: { ...box(852, 504, 60, 24), fontSize: 10, color: MUTED, align: 'right' as const },
  });
  const margins = () => [...margin('Header', 8, header), ...margin('Footer', 506, footer)];
  deck.defineSlideMaster({
    title: LAYOUTS.cover,
    background: { color: ACCENT },
    objects: [title(110, 160, WHITE), bar(284, WHITE)],
  });
  deck.defineSlideMaster({
    title: LAYOUTS.divider,
    ...page(),
    objects: [title(150, 120, ACCENT), bar(284, ACCENT), ...margins()],
  });
  for (const name of [LAYOUTS.contents, LAYOUTS.content]) {
    deck.defineSlideMaster({
      title: name,
      ...page(),
      objects: [title(28, 54, ACCENT), bar(88, ACCENT), ...margins()],
    });
  }
}

function addSlide(deck: Deck, layout: string, title: string): Slide {
  const slide = deck.addSlide({ masterName: layout });
  const [size, lines] = layout === LAYOUTS.cover || layout === LAYOUTS.divider ? [40, 2] : [28, 1];
  const fontSize = linesTaken(title, BODY.width / size / 1.12) > lines ? size * 0.7 : size;
  slide.addText(runsOf([{ text: title }], { fontSize }), { placeholder: 'title' });
  return slide;
}

function addSection(deck: Deck, layout: string, title: string, blocks: Block[], document: Illustrated): void {
  // A chart need not repeat the slide's title.
  const shown = blocks.map((block) =>
    block.kind === 'chart' && block.chart.title === title
      ? { ...block, chart: { ...block.chart, title: '' } }
      : block,
  );
  const pages = new Pages(shown).all;
  pages.forEach(({ items, notes }, index) => {
    const slide = addSlide(
      deck,
      layout,
      pages.length > 1 ? `${title} (${index + 1}/${pages.length})` : title,
    );
    addItems(slide, items, document);
    if (notes.length > 0) slide.addNotes(notes.join('\n\n'));
  });
}

function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  for (const block of blocks) {
    if (block.kind === 'heading') sections.push({ heading: block, blocks: [] });
    else if (sections.length === 0) sections.push({ blocks: [block] });
    else sections.at(-1)?.blocks.push(block);
  }
  return sections;
}

function contentsList(entries: Heading[]): Block[] {
  const tops = entries.filter(({ level }) => level === 1);
  const shown = tops.length > 1 ? tops : entries;
  return [
    {
      kind: 'list',
      items: shown.map(({ spans }) => [{ kind: 'paragraph', spans: [{ text: plain(spans) }] }]),
    },
  ];
}

/** The library repeats a paragraph's properties before each of its runs, and lists parts that it never writes. */
function mend(content: Uint8Array): Uint8Array {
  return repack(content, (parts) => {
    for (const name of parts.names.filter((part) => /^ppt\/slides\/slide\d+\.xml$/.test(part))) {
      parts.edit(name, (xml) =>
        xml
          .replace(/<a:p>.*?<\/a:p>/gs, (paragraph) =>
            paragraph.replace(/(?<!^<a:p>)<a:pPr\b[^>]*>.*?<\/a:pPr>/gs, ''),
          )
          .replace(/<a:tblPr\/>(.*?<\/a:tc>)/gs, (_, upToFirstCell: string) => {
            const turned = runsRightToLeft(upToFirstCell.replace(/<[^>]*>|&\w+;/g, ''));
            return `<a:tblPr${turned ? ' rtl="1"' : ''} firstRow="1"/>${upToFirstCell}`;
          }),
      );
    }
    // It writes a gap as a point with no value, which is drawn as zero.
    for (const name of parts.names.filter((part) => /^ppt\/charts\/[^/]+\.xml$/.test(part))) {
      parts.edit(name, (xml) => xml.replace(/<c:pt idx="\d+"><c:v>(?:null)?<\/c:v><\/c:pt>/g, ''));
    }
    parts.edit('[Content_Types].xml', (xml) =>
      xml.replace(/<Override PartName="\/([^"]+)"[^>]*>/g, (override, name: string) =>
        parts.names.includes(name) ? override : '',
      ),
    );
  });
}

export async function writePptx(document: Illustrated, name: string): Promise<Uint8Array> {
  // Its types describe a CommonJS module, while Node loads the ES one, whose default is the class.
  const deck = new (pptxgen as unknown as typeof pptxgen.default)();
  const { title, subtitle, byline, contents } = document;
  Object.assign(deck, {
    layout: 'LAYOUT_WIDE',
    title: title ?? name,
    author: document.author ?? 'Musterlog',
    subject: subtitle ?? '',
    company: '',
  });
  deck.theme = { headFontFace: OFFICE_FONT, bodyFontFace: OFFICE_FONT };
  defineLayouts(deck, document, runsRightToLeft(title ?? plain(headingsIn(document.blocks)[0]?.spans ?? [])));
  if (title ?? subtitle ?? byline) {
    const cover = addSlide(deck, LAYOUTS.cover, title ?? name);
    if (subtitle)
      cover.addText(runsOf([{ text: subtitle }], { fontSize: 22 }), {
        ...box(BODY.x, 302, BODY.width, 60),
        color: WHITE,
        valign: 'top',
        margin: 0,
      });
    if (byline)
      cover.addText(byline, { ...box(BODY.x, 440, BODY.width, 40), fontSize: 14, color: WHITE, margin: 0 });
  }
  if (contents) addSection(deck, LAYOUTS.contents, contents.title, contentsList(contents.entries), document);
  const sections = sectionsOf(document.blocks);
  sections.forEach(({ heading, blocks }, index) => {
    const text = heading ? plain(heading.spans) : (title ?? name);
    const opensOthers = heading && (sections[index + 1]?.heading?.level ?? 0) > heading.level;
    if (opensOthers && blocks.length === 0) addSlide(deck, LAYOUTS.divider, text);
    else addSection(deck, LAYOUTS.content, text, blocks, document);
  });
  return mend((await deck.write({ outputType: 'uint8array' })) as Uint8Array);
}
