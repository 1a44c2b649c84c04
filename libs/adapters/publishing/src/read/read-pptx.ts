import type { DocumentFile } from '#core';
import { OfficePackage } from './office-package.js';
import { MONOSPACE, type Passage, type Reading } from './reading.js';
import { all, child, first, type XmlElement } from './xml.js';

const CONTINUED = / \((\d+)\/\d+\)$/;

function passagesIn(element: XmlElement): Passage[] {
  return [...all(element, 'p')].map(({ children }) => {
    const textOf = (run: XmlElement): string => (run.name === 'br' ? '\n' : (child(run, 't')?.text ?? ''));
    const prose = children.filter((run) => !MONOSPACE.test(first(run, 'latin')?.attributes.typeface ?? ''));
    return { text: children.map(textOf).join(''), prose: prose.map(textOf).join('') };
  });
}

const textIn = (element: XmlElement): string =>
  passagesIn(element)
    .map(({ text }) => text)
    .join(' ')
    .trim();

function roleOf(shape: XmlElement): 'title' | 'header' | 'footer' | 'furniture' | 'body' {
  const type = first(shape, 'ph')?.attributes.type;
  const name = first(shape, 'cNvPr')?.attributes.name;
  if (type === 'title' || type === 'ctrTitle') return 'title';
  if (type === 'hdr' || name === 'Header') return 'header';
  if (type === 'ftr' || name === 'Footer') return 'footer';
  return type === 'sldNum' || type === 'dt' ? 'furniture' : 'body';
}

function readShapes(parent: XmlElement, reading: Reading, continued: boolean): void {
  for (const shape of parent.children) {
    const table = shape.name === 'graphicFrame' ? first(shape, 'tbl') : undefined;
    if (shape.name === 'sp') {
      if (roleOf(shape) === 'body') reading.passages.push(...passagesIn(shape));
    } else if (shape.name === 'pic') reading.addFigure('images');
    else if (table) {
      const rows = [...all(table, 'tr')].map((row) => [...all(row, 'tc')].map(textIn).join('\t'));
      // The rest of a table from the slide before starts with that table's header again.
      const before = reading.passages.findLastIndex(({ figure }) => figure);
      const goesOn =
        continued &&
        reading.passages[before + 1]?.text === rows[0] &&
        reading.passages.at(-1)?.text.includes('\t');
      if (!goesOn) reading.addFigure('tables');
      reading.passages.push(...rows.slice(goesOn ? 1 : 0).map((text) => ({ text })));
    } else if (shape.name === 'graphicFrame' && first(shape, 'chart')) reading.addFigure('charts');
    else if (shape.name !== 'Fallback') readShapes(shape, reading, continued);
  }
}

export async function readPptx({ content }: DocumentFile, reading: Reading): Promise<void> {
  const office = await OfficePackage.open(content);
  const main = office.verify('presentation', reading.problems);
  const slides = [...all(child(office.xml(main), 'sldIdLst'), 'sldId')].flatMap(
    ({ attributes }) => office.byId(main, attributes['r:id']) ?? [],
  );
  reading.pages = slides.length;
  /** How many section headers stand over the slides now, and whether the last slide was one. */
  let depth = 0;
  let afterDivider = false;
  /** They wait until the section ends, so that they do not cut a table that goes on. */
  const spoken: Passage[] = [];
  for (const [index, part] of slides.entries()) {
    const slide = office.xml(part);
    const [layout] = office.related(part, 'slideLayout').map((name) => office.xml(name));
    const kind = `${layout?.attributes.type ?? ''}|${child(layout, 'cSld')?.attributes.name ?? ''}`;
    // A layout's placeholders are only prompts, but its other shapes show on the slide.
    for (const shape of [
      ...all(slide, 'sp'),
      ...all(layout, 'sp').filter((inherited) => !first(inherited, 'ph')),
    ]) {
      const role = roleOf(shape);
      if ((role === 'header' || role === 'footer') && textIn(shape)) reading[role] ??= textIn(shape);
    }
    const [title = ''] = all(slide, 'sp')
      .filter((shape) => roleOf(shape) === 'title')
      .map(textIn);
    reading.contents ||= kind === '|Contents' || /^(agenda|contents|table of contents)$/i.test(title);
    if (kind === '|Contents') continue;
    const isDivider = /^secHead\||\|Section Header$/.test(kind);
    if (isDivider) depth = afterDivider ? depth + 1 : 1;
    afterDivider = isDivider;
    const isCover = index === 0 && /^title\||\|Title Slide$/.test(kind);
    const continued = Number(CONTINUED.exec(title)?.[1] ?? 1) > 1;
    if (!continued)
      reading.passages.push(...spoken.splice(0), {
        text: title.replace(CONTINUED, ''),
        level: isCover ? 0 : isDivider ? depth : depth + 1,
      });
    readShapes(slide, reading, continued);
    for (const notes of office.related(part, 'notesSlide')) {
      const bodies = all(office.xml(notes), 'sp').filter(
        (shape) => first(shape, 'ph')?.attributes.type === 'body',
      );
      spoken.push(...bodies.flatMap(passagesIn));
    }
  }
  reading.passages.push(...spoken);
}
