import type { Passage, Place } from '#domain';
import { Refusal } from '../refusal.js';
import { breakPoint } from './break-point.js';
import { splitRow } from './split-row.js';
import { oneLine, rowText, type Origin, type Row, type TableWriter, type Writer } from './writer.js';

const MIN = 600;
const TARGET = 1200;
const MAX = 2000;
const MAX_NAME = 200;

type Range = [number, number];

function widen(range: Range | undefined, from: number | undefined, to = from): Range | undefined {
  return from === undefined || to === undefined ? range : [range?.[0] ?? from, to];
}

function lineBreaks(text: string): number {
  return text.split('\n').length - 1;
}

function sharedStart(a: string[], b: string[]): string[] {
  const differs = a.findIndex((key, index) => key !== b[index]);
  return differs < 0 ? a : a.slice(0, differs);
}

function shortName(name: string): string {
  return name.length > MAX_NAME ? `${name.slice(0, breakPoint(name, MAX_NAME / 2, MAX_NAME)).trim()}…` : name;
}

interface Draft extends Pick<Place, 'rows' | 'lines'> {
  text: string;
  path?: string[];
  /** False while it holds only headings, which stay with what follows them. */
  hasBody?: boolean;
}

/** Packs blocks into passages of about `MIN` to `TARGET` characters, and never more than `MAX`. */
export class PassageWriter implements Writer {
  private readonly passages: Passage[] = [];
  private characters = 0;
  private place: Place = {};
  private headings: { level: number; title: string }[] = [];
  private draft: Draft = { text: '' };

  constructor(private readonly maxCharacters: number) {}

  moveTo(place: Place): void {
    this.endPassage();
    this.place = place;
    this.headings = [];
  }

  heading(level: number, title: string, origin: Origin = {}): void {
    const text = oneLine(title);
    if (!text) return;
    const isSibling = this.headings.some((above) => above.level >= level);
    if (this.draft.hasBody || isSibling) this.endPassage();
    this.headings = [...this.headings.filter((above) => above.level < level), { level, title: text }];
    this.text(text, origin);
    this.draft.hasBody = false;
  }

  text(text: string, origin: Origin & { tight?: boolean } = {}): void {
    let { line } = origin;
    for (let start = 0; start < text.length;) {
      const used = this.draft.text.length + 2;
      const fits = text.length - start <= TARGET - used;
      if (!fits && used > MIN) {
        this.endPassage();
        continue;
      }
      const end = fits ? text.length : breakPoint(text, start + MIN - used, start + TARGET - used);
      const piece = text.slice(start, end);
      const trimmed = piece.trimEnd();
      const body = trimmed.replace(/^\s*\n/, '');
      let lines: Origin = {};
      if (line !== undefined && origin.lastLine === undefined) {
        const lastLine = line + lineBreaks(trimmed);
        lines = { line: lastLine - lineBreaks(body), lastLine };
        line += lineBreaks(piece);
      }
      if (body) this.append(body, origin.tight ? '\n' : '\n\n', { ...origin, ...lines });
      if (!fits) this.endPassage();
      start = end;
    }
  }

  table(header: Row): TableWriter {
    const head = rowText(header.cells);
    let headedDraft: Draft | undefined;
    // Only the table's first passage counts the header's own row as part of its place.
    let headerOrigin: Origin = header;
    const put = (above: string, text: string, row: Origin): void => {
      const isHeaded = headedDraft === this.draft;
      const length = this.draft.text.length + text.length + (isHeaded ? 1 : above.length + 3);
      if (length > (this.draft.hasBody ? TARGET : MAX)) this.endPassage();
      if (headedDraft !== this.draft) this.append(above, '\n\n', headerOrigin);
      this.append(text, '\n', row);
      headedDraft = this.draft;
      headerOrigin = {};
    };
    return {
      add: (row) => {
        const text = rowText(row.cells);
        if (!text) return;
        if (head.length + text.length < MAX) return put(head, text, row);
        for (const part of splitRow(header.cells, row.cells, TARGET)) {
          if (headedDraft) this.endPassage();
          put(part.head, part.text, row);
        }
        this.endPassage();
      },
      end: () => {
        if (!headedDraft) this.text(head, { ...header, lastLine: header.lastLine ?? header.line });
      },
    };
  }

  finish(): Passage[] {
    this.endPassage();
    return this.passages;
  }

  private append(text: string, separator: string, { row, line, lastLine, path }: Origin): void {
    const { draft } = this;
    draft.text += draft.text ? separator + text : text;
    draft.hasBody = true;
    draft.rows = widen(draft.rows, row);
    draft.lines = widen(draft.lines, line, lastLine);
    if (path) draft.path = sharedStart(draft.path ?? path, path);
  }

  endPassage(): void {
    const { text, rows, lines, path } = this.draft;
    this.draft = { text: '' };
    if (!text) return;
    this.characters += text.length;
    if (this.characters > this.maxCharacters) throw tooMuchText(this.maxCharacters);
    const headings = (path ?? this.headings.map(({ title }) => title)).map(shortName);
    this.passages.push({
      text: text.toWellFormed().normalize(),
      place: {
        ...this.place,
        ...(headings.length > 0 && { headings }),
        ...(rows && { rows }),
        ...(lines && { lines }),
      },
    });
  }
}

export function tooMuchText(limit: number): Refusal {
  return new Refusal(
    'tooLarge',
    `The file holds more text than the limit of ${limit.toLocaleString('en')} characters. Split it into smaller files.`,
  );
}
