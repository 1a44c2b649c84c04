import { SaxesParser } from 'saxes';

/** Names are without their prefixes, which each program chooses for itself. A relationship's are `r:NAME`. */
export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: XmlElement[];
  text: string;
}

/** Throws where the XML is not well formed. */
export function parseXml(content: Uint8Array): XmlElement {
  const top: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [top];
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', ({ local, attributes }) => {
    const element: XmlElement = { name: local, attributes: {}, children: [], text: '' };
    for (const { local, uri, value } of Object.values(attributes)) {
      element.attributes[uri.endsWith('/relationships') ? `r:${local}` : local] = value;
    }
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  const addText = (text: string): void => void ((open.at(-1) ?? top).text += text);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => open.pop());
  const encoding = content[0] === 0xff ? 'utf-16le' : content[0] === 0xfe ? 'utf-16be' : 'utf-8';
  parser.write(new TextDecoder(encoding).decode(content)).close();
  return top.children[0] ?? top;
}

/** Every element of this name below one, but not those within a match. A fallback repeats its choice, and is skipped. */
export function* all(element: XmlElement | undefined, name: string): Generator<XmlElement> {
  for (const inner of element?.children ?? []) {
    if (inner.name === name) yield inner;
    else if (inner.name !== 'Fallback') yield* all(inner, name);
  }
}

export const first = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  all(element, name).find(() => true);
export const child = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((inner) => inner.name === name);
