/** Where a passage stands in its file, as a person would cite it. Ranges are inclusive, and all counts start at 1. */
export interface Place {
  page?: number;
  slide?: number;
  sheet?: string;
  /** As a spreadsheet program numbers them. */
  rows?: [number, number];
  lines?: [number, number];
  /** The headings above it, the outermost first. In JSON, the path of keys. */
  headings?: string[];
}

export interface Passage {
  text: string;
  place: Place;
}

function range(noun: string, [from, to]: [number, number]): string {
  return from === to ? `${noun} ${from}` : `${noun}s ${from}-${to}`;
}

export function describePlace({ page, slide, sheet, rows, lines, headings }: Place): string {
  return [
    page && `page ${page}`,
    slide && `slide ${slide}`,
    sheet && `sheet "${sheet}"`,
    headings?.length && `under "${headings.join(' > ')}"`,
    rows && range('row', rows),
    lines && range('line', lines),
  ]
    .filter(Boolean)
    .join(', ');
}
