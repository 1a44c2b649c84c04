import { damaged } from '../refusal.js';
import { relationId, type Archive } from './archive.js';
import { writeSlide, type Slide } from './slide.js';
import type { Source } from './source.js';

/** Placeholders that repeat on every slide. */
const FURNITURE = ['sldNum', 'dt', 'ftr', 'hdr'];

async function readShapes(archive: Archive, part: string): Promise<Slide> {
  const slide: Slide = { title: [], body: [], notes: [] };
  let [placeholder, paragraph] = ['', ''];
  let isText = false;
  let table: string[][] | undefined;
  let cell: string[] = [];
  // A `Fallback` repeats what comes before it, for older programs.
  let fallbacks = 0;
  await archive.scan(part, {
    open: (name, { type = '' }) => {
      isText = name === 't';
      if (name === 'Fallback') fallbacks++;
      else if (name === 'ph') placeholder = type;
      else if (name === 'br') paragraph += '\n';
      else if (name === 'tbl') slide.body.push((table = []));
      else if (name === 'tr') table?.push([]);
      else if (name === 'tc') cell = [];
    },
    text: (text) => {
      if (isText && fallbacks === 0) paragraph += text;
    },
    close: (name) => {
      isText = false;
      if (name === 'Fallback') fallbacks--;
      else if (['sp', 'pic', 'graphicFrame'].includes(name)) placeholder = '';
      else if (name === 'tbl') table = undefined;
      else if (name === 'tc') table?.at(-1)?.push(cell.join(' '));
      else if (name === 'p') {
        const target = table ? cell : /^(title|ctrTitle)$/.test(placeholder) ? slide.title : slide.body;
        if (paragraph.trim() && !FURNITURE.includes(placeholder)) target.push(paragraph.trim());
        paragraph = '';
      }
    },
  });
  return slide;
}

export async function read({ writer }: Source, archive: Archive): Promise<void> {
  const main = await archive.mainPart();
  const parts = new Map((await archive.relations(main)).map(({ id, part }) => [id, part]));
  const order: string[] = [];
  await archive.scan(main, {
    open: (name, attributes) => {
      const id = name === 'sldId' && relationId(attributes);
      if (id) order.push(id);
    },
  });
  for (const [index, id] of order.entries()) {
    const part = parts.get(id);
    if (!part) throw damaged(`slide ${index + 1} is missing`);
    const slide = await readShapes(archive, part);
    for (const { type, part: related } of await archive.relations(part)) {
      if (type === 'diagramData') slide.body.push(...(await readShapes(archive, related)).body);
      if (type === 'notesSlide') slide.notes = (await readShapes(archive, related)).body;
    }
    writeSlide(writer, index + 1, slide);
  }
}
