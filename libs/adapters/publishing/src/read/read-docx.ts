import type { DocumentFile } from '#core';
import { OfficePackage } from './office-package.js';
import type { Passage, Reading } from './reading.js';
import { all, child, first, type XmlElement } from './xml.js';

const CODE = /code|verbatim|preformatted|source text/i;
const CONTENTS_ENTRY = /^(toc|contents) \d$/i;
const CHARACTERS: Partial<Record<string, string>> = { tab: '\t', br: '\n', cr: '\n', noBreakHyphen: '‑' };

const valueOf = (element: XmlElement | undefined, name: string): string | undefined =>
  child(element, name)?.attributes.val;

class Styles {
  private readonly byId: Map<string | undefined, XmlElement>;

  constructor(styles: XmlElement | undefined) {
    this.byId = new Map(all(styles, 'style').map((style) => [style.attributes.styleId, style]));
  }

  /** A built-in style has its English name in every language, while its id is translated. */
  nameOf(id: string | undefined): string {
    return valueOf(this.byId.get(id), 'name') ?? id ?? '';
  }

  levelOf(
    properties: XmlElement | undefined,
    id = valueOf(properties, 'pStyle'),
    depth = 0,
  ): number | undefined {
    const outline = valueOf(properties, 'outlineLvl');
    if (outline !== undefined) return Number(outline) < 9 ? Number(outline) + 1 : undefined;
    if (id === undefined || depth > 10 || /^(toc|contents) ?heading$/i.test(this.nameOf(id)))
      return undefined;
    if (depth === 0 && /^title$/i.test(this.nameOf(id))) return 0;
    const level = /^heading ?(\d)$/i.exec(this.nameOf(id))?.[1];
    const style = this.byId.get(id);
    return level
      ? Number(level)
      : this.levelOf(child(style, 'pPr'), valueOf(style, 'basedOn') ?? '', depth + 1);
  }
}

function* shownRuns(element: XmlElement): Generator<XmlElement> {
  for (const inner of element.children) {
    if (inner.name === 'r') yield inner;
    else if (!/^(del|moveFrom|Fallback)$/.test(inner.name)) yield* shownRuns(inner);
  }
}

function passageOf(paragraph: XmlElement, styles: Styles): Passage {
  const properties = child(paragraph, 'pPr');
  const isCode = CODE.test(styles.nameOf(valueOf(properties, 'pStyle')));
  const passage = { text: '', prose: '', level: styles.levelOf(properties) };
  for (const run of shownRuns(paragraph)) {
    const look = child(run, 'rPr');
    if (child(look, 'vanish') && !/^(0|false)$/.test(valueOf(look, 'vanish') ?? '')) continue;
    const text = run.children
      .map(({ name, text }) => (name === 't' ? text : (CHARACTERS[name] ?? '')))
      .join('');
    passage.text += text;
    passage.prose += isCode || CODE.test(styles.nameOf(valueOf(look, 'rStyle'))) ? ' ' : text;
  }
  return passage;
}

function addFigures(element: XmlElement, reading: Reading): void {
  for (const {
    attributes: { uri = '' },
  } of all(element, 'graphicData')) {
    if (/\/(chart|chartex|picture)$/.test(uri))
      reading.addFigure(uri.endsWith('picture') ? 'images' : 'charts');
  }
  all(element, 'imagedata').forEach(() => reading.addFigure('images'));
}

function readBlocks(parent: XmlElement, styles: Styles, reading: Reading): void {
  for (const element of parent.children) {
    if (element.name === 'p') {
      const passage = passageOf(element, styles);
      const style = styles.nameOf(valueOf(child(element, 'pPr'), 'pStyle'));
      if (CONTENTS_ENTRY.test(style.replace(/^TOC(\d)/, 'toc $1')))
        reading.contents ||= passage.text.trim() !== '';
      else if (!/^(toc|contents) ?heading$/i.test(style)) reading.passages.push(passage);
      addFigures(element, reading);
      for (const box of all(element, 'txbxContent')) readBlocks(box, styles, reading);
    } else if (element.name === 'tbl') {
      reading.addFigure('tables');
      for (const row of all(element, 'tr')) {
        const cells = [...all(row, 'tc')].map((cell) =>
          [...all(cell, 'p')].map((paragraph) => passageOf(paragraph, styles)),
        );
        const joined = (key: 'text' | 'prose'): string =>
          cells.map((cell) => cell.map((passage) => passage[key]).join(' ')).join('\t');
        reading.passages.push({ text: joined('text'), prose: joined('prose') });
      }
      addFigures(element, reading);
    } else if (element.name !== 'Fallback') readBlocks(element, styles, reading);
  }
}

export async function readDocx({ content }: DocumentFile, reading: Reading): Promise<void> {
  const office = await OfficePackage.open(content);
  const main = office.verify('document', reading.problems);
  const partsOf = (type: string): XmlElement[] => office.related(main, type).map((part) => office.xml(part));
  const styles = new Styles(partsOf('styles')[0]);
  const body = first(office.xml(main), 'body');
  for (const part of [...(body ? [body] : []), ...partsOf('footnotes'), ...partsOf('endnotes')])
    readBlocks(part, styles, reading);
  for (const place of ['header', 'footer'] as const) {
    const texts = partsOf(place).map((part) =>
      [...all(part, 'p')]
        .map((paragraph) => passageOf(paragraph, styles).text)
        .join(' ')
        .trim(),
    );
    reading[place] = texts.find(Boolean);
  }
}
