import { markdown } from './blocks.js';

const graphemes = new Intl.Segmenter();

/** The best place to cut within `size`: after a paragraph, a line, a sentence, a word, or else a character. */
function cutAt(text: string, size: number): number {
  if (text.length <= size) return text.length;
  for (const mark of ['\n\n', '\n', '. ', '。', ' ']) {
    const at = text.slice(0, size).lastIndexOf(mark);
    if (at > size / 2) return at + mark.length;
  }
  const whole = graphemes.segment(text.slice(0, size + 2)).containing(size)?.index ?? 0;
  if (whole > 0) return whole;
  return text.slice(0, size).isWellFormed() ? size : size + 1;
}

/** What the rest must begin with to go on as it was: a code block's first line, or a table's head. */
function reopening(text: string, cut: number): string {
  const lineEnd = text.indexOf('\n', cut);
  const lines = text.slice(0, lineEnd < 0 ? cut + 1000 : Math.min(lineEnd, cut + 1000)).split('\n');
  const line = lines.length - 1;
  for (const { type, map } of markdown.parse(lines.join('\n'), {})) {
    const head = { fence: 1, table_open: 2 }[type];
    if (
      head &&
      map &&
      map[0] + head <= line &&
      (line < map[1] || (type === 'fence' && !lines[line] && line === map[1]))
    ) {
      return `${lines.slice(map[0], map[0] + head).join('\n')}\n`;
    }
  }
  return '';
}

function restOf(text: string, cut: number): string {
  const [head, tail] = [reopening(text, cut), text.slice(cut)];
  // The middle of a line must not become a quote or a heading by coming first.
  if (!head) return text[cut - 1] === '\n' ? tail : tail.trimStart().replace(/^[>#]|^[-+*](?= )/, '\\$&');
  if (head.length >= cut / 2) return tail;
  // A code block ends with its part, so its closing line is not worth a new block.
  const closing = /^ *(`{3,}|~{3,}) *(?:\n|$)/.exec(tail);
  const opening = /^ *(`{3,}|~{3,})/.exec(head)?.[1];
  return opening && closing?.[1]?.startsWith(opening) ? tail.slice(closing[0].length) : head + tail;
}

/** Cuts Markdown into parts of at most `size` characters that each pass `fits`, and each read as they did whole. */
export function splitMarkdown(text: string, size: number, fits: (part: string) => boolean): string[] {
  const parts: string[] = [];
  let rest = text.toWellFormed().replace(/\r\n?/g, '\n');
  while (rest.trim()) {
    let cut = cutAt(rest, size);
    while (cut > 16 && !fits(rest.slice(0, cut))) cut = cutAt(rest, Math.floor(cut * 0.8));
    const part = rest.slice(0, cut).replace(/^\n+/, '').trimEnd();
    if (part) parts.push(part);
    rest = cut < rest.length ? restOf(rest, cut) : '';
  }
  return parts;
}

/** For a label or a preview. */
export function shorten(text: string, size: number): string {
  const whole = text.toWellFormed();
  return whole.length <= size ? whole : `${whole.slice(0, cutAt(whole, size - 2)).trimEnd()}…`;
}
