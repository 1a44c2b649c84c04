import { unescape } from 'node:querystring';
import { type DefaultTreeAdapterTypes as Dom, parse } from 'parse5';
import type { DocumentFile } from '#core';
import { imagePlacesFor } from '../source/parse-source.js';
import { Damage, type Reading } from './reading.js';

const UNSEEN = new Set(['head', 'script', 'style', 'template', 'noscript']);
const BLOCKS =
  /^(p|div|h[1-6]|li|ul|ol|dl|dt|dd|pre|blockquote|table|tr|caption|figure|figcaption|section|article|main|aside|nav|header|footer|address|details|summary|hr|body)$/;

const attribute = (element: Dom.Element, wanted: string): string =>
  element.attrs.find(({ name }) => name === wanted)?.value ?? '';
const isElement = (node: Dom.Node): node is Dom.Element => 'tagName' in node;

function* elementsIn(parent: Dom.ParentNode): Generator<Dom.Element> {
  for (const child of parent.childNodes.filter(isElement)) {
    yield child;
    yield* elementsIn(child);
  }
}

const textIn = (node: Dom.Node): string =>
  'value' in node ? node.value : 'childNodes' in node ? node.childNodes.map(textIn).join('') : '';
const collapsed = (text: string): string => text.replace(/[ \t\n\r\f]+/g, ' ');
const anchorsIn = (parent: Dom.ParentNode): string[] =>
  [...elementsIn(parent)].filter(({ tagName }) => tagName === 'a').map((link) => attribute(link, 'href'));

function isContents(element: Dom.Element): boolean {
  const names = ['role', 'id', 'class'].map((name) => attribute(element, name)).join(' ');
  if (element.tagName !== 'nav' && !/\b(toc|table-of-contents)\b/i.test(names)) return false;
  const links = anchorsIn(element);
  const holdsText = [...elementsIn(element)].filter(({ tagName }) => /^h[1-6]$/.test(tagName)).length > 1;
  return !holdsText && links.length > 0 && links.every((address) => address.startsWith('#'));
}

class Walker {
  private text = '';
  private prose = '';

  constructor(
    private readonly reading: Reading,
    private readonly name: string,
    private readonly title: Dom.Element | undefined,
  ) {}

  walk(node: Dom.Node, within: { code?: boolean; pre?: boolean; cell?: boolean }): void {
    if (node.nodeName === '#text')
      return this.add(within.pre ? textIn(node) : collapsed(textIn(node)), within);
    if (!isElement(node) || UNSEEN.has(node.tagName) || node.attrs.some(({ name }) => name === 'hidden'))
      return;
    const tag = node.tagName;
    if (isContents(node)) this.reading.contents = true;
    else if (tag === 'br') this.add('\n', within);
    else if (tag === 'svg' || tag === 'canvas' || tag === 'img') this.addImage(node);
    else if (
      (tag === 'header' || tag === 'footer') &&
      node.parentNode?.nodeName === 'body' &&
      !elementsIn(node).some(({ tagName }) => /^h\d$/.test(tagName))
    ) {
      this.reading[tag] = collapsed(textIn(node));
    } else this.enter(node, within);
  }

  private enter(element: Dom.Element, within: Parameters<Walker['walk']>[1]): void {
    const tag = element.tagName;
    const isCell = tag === 'td' || tag === 'th';
    const isHeading = /^h[1-6]$/.test(tag);
    const isBlock = BLOCKS.test(tag) && (!within.cell || isHeading || tag === 'tr');
    if (isBlock) this.close();
    else if (BLOCKS.test(tag)) this.add(' ', within);
    if (tag === 'table') this.reading.addFigure('tables');
    const inside = {
      code: within.code === true || /^(code|pre|kbd|samp)$/.test(tag),
      pre: within.pre === true || tag === 'pre',
      cell: within.cell === true || isCell,
    };
    for (const child of element.childNodes) this.walk(child, inside);
    if (isCell) this.text += '\t';
    if (isCell) this.prose += '\t';
    if (isBlock)
      this.close(
        isHeading ? (element === this.title ? 0 : Number(tag[1]) - (this.title ? 1 : 0)) : undefined,
      );
  }

  private addImage(element: Dom.Element): void {
    const isChart = element.tagName === 'canvas' || /chart/i.test(attribute(element, 'class'));
    this.reading.addFigure(isChart ? 'charts' : 'images');
    const places = imagePlacesFor(attribute(element, 'src').replace(/[?#].*/, ''), this.name);
    if (places.length > 0) this.reading.linkedImages.push(places);
  }

  private add(text: string, { code, pre }: { code?: boolean; pre?: boolean }): void {
    const added = !pre && /^$|[ \t\n]/.test(this.text.slice(-1)) ? text.replace(/^ /, '') : text;
    this.text += added;
    this.prose += code ? ' ' : added;
  }

  private close(level?: number): void {
    if (this.text.trim()) this.reading.passages.push({ text: this.text, prose: this.prose, level });
    this.text = this.prose = '';
  }
}

export function readHtml({ name, content }: DocumentFile, reading: Reading): void {
  const source = new TextDecoder().decode(content);
  if (source.includes('\0')) throw new Damage('It is not UTF-8 text.');
  const page = parse(source, {
    onParseError: ({ code }) => {
      if (code.startsWith('eof-'))
        reading.problems.push('It is cut off in the middle of a tag, a comment, a style or a script.');
    },
  });
  const elements = [...elementsIn(page)];
  const targets = new Set([
    '',
    'top',
    ...elements.flatMap((element) => [attribute(element, 'id'), attribute(element, 'name')]),
  ]);
  for (const address of anchorsIn(page)) {
    // #/ and #! are routes of a script.
    if (!/^#[^/!]/.test(address) || targets.has(address.slice(1)) || targets.has(unescape(address.slice(1))))
      continue;
    reading.problems.push(`The link ${address} leads to nothing in the page.`);
  }
  const [first, ...others] = elements.filter(({ tagName }) => /^h[1-6]$/.test(tagName));
  const standsAlone =
    first?.tagName === 'h1' && others.length > 0 && others.every(({ tagName }) => tagName !== 'h1');
  const walker = new Walker(reading, name, standsAlone ? first : undefined);
  for (const node of page.childNodes) walker.walk(node, {});
}
