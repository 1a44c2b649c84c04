const scripts = (...names: string[]): string => names.map((name) => `\\p{sc=${name}}`).join('');
const SYLLABIC = `${scripts('Han', 'Hiragana', 'Katakana', 'Hangul')}ー`;
const RUN_ON = scripts('Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan');

/**
 * A character class, for the `v` flag: the letters and digits between which a space has meaning. In the other
 * scripts, a line may break anywhere.
 */
export const SPACED = `[[\\p{L}\\p{N}\\p{M}]--[${SYLLABIC}${RUN_ON}]]`;

const WORD = new RegExp(`${SPACED}+(?:['’.,]${SPACED}+)*|[${SYLLABIC}]{1,2}|[${RUN_ON}]{1,4}`, 'gv');

/** In scripts that put no spaces between words, a usual word's worth of characters counts as one. */
export function wordCount(text: string): number {
  return text.match(WORD)?.length ?? 0;
}

/** One line with no control characters, cut to a length. */
export function tidyLine(text: string, length = Infinity): string {
  const line = text
    .replace(/[\u00AD\u200B\u202A-\u202E\u2066-\u2069\uFEFF]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed();
}

/** For comparing two renderings of one text: only its letters, digits and square brackets. */
export function squashed(text: string): string {
  return text.normalize('NFKC').replace(/[^\p{L}\p{N}[\]]+/gu, '');
}

export function unescapeMarkdown(text: string): string {
  return text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}
