/** Where text may be cut, the best first: between paragraphs, lines, sentences, clauses, words. */
const BREAKS = [/\n\n/g, /\n/g, /[.!?]["'”’)]?\s|[。！？।؟][」』）”]?/g, /[,;:]\s|[、，；：]/g, /[ \t]/g];

/** The best place to cut `text` after `from` and no later than `to`. It is never inside a character. */
export function breakPoint(text: string, from: number, to: number): number {
  const window = text.slice(from, to);
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last) return from + last.index + last[0].length;
  }
  const characters = new Intl.Segmenter('en').segment(text.slice(from, to + 2));
  const start = characters.containing(to - from)?.index ?? 0;
  if (start > 0) return from + start;
  return (text.codePointAt(to - 1) ?? 0) > 0xffff ? to - 1 : to;
}

/** `text` in pieces of at most `size`. */
export function* pieces(text: string, size: number): Generator<string> {
  for (let start = 0; start < text.length;) {
    const rest = text.length - start;
    const end = rest <= size ? text.length : breakPoint(text, start + (size >> 1), start + size);
    yield text.slice(start, end).trim();
    start = end;
  }
}
