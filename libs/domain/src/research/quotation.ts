import { nearestPassage } from './nearest-passage.js';
import { SPACED, tidyLine, wordCount } from './words.js';

export const QUOTATION_LIMITS = { words: 4, letters: 8, characters: 1000, ellipses: 2, gap: 200 } as const;

/** Stands for a hyphen at the end of a line, which may or may not belong to the word. */
const BREAK = '\u00AD';
const LETTER = `[${SPACED}--\\p{N}]`;
const NUMERAL = '[〇零一二三四五六七八九十百千万萬亿億]';
const pattern = (source: string, flags = 'g'): RegExp => new RegExp(source, `${flags}v`);

/** In order. What is left has one sign for each of hyphen (-), dash (—), minus (−), apostrophe and quote. */
const FOLDS: [RegExp, string][] = [
  [/\u00AD\s*|\p{Cf}|\p{Variation_Selector}/gu, ''],
  [/[\s\p{Cc}]+/gu, ' '],
  [/''|``|["'`‘’‚‛“”„‟«»‹›「」『』′ʼ]/g, '"'],
  [pattern(`(?<=${LETTER})"(?=${LETTER})`), '’'],
  [/-{2,3}|[―⸺]/g, '—'],
  [/[‐‒–−]/g, '-'],
  [pattern(`(?<!${SPACED}|[%\\)])-(?=\\p{Sc}?\\.?\\p{N})`), '−'],
  [pattern(`(?<=${LETTER})- (?=${LETTER})`), BREAK],
  [/ -|- /g, '—'],
  // A space counts only between two words, and where without it two figures would read as one.
  [pattern(` (?:(?!${SPACED})|(?<!${SPACED} )(?!(?<=\\p{N}[.,] )\\p{N}))`), ''],
];

function fold(text: string): string {
  // Normalising alone would make 10² the same as 102.
  const normal = text.replace(/(?<=\d)(?=[⁰¹²³⁴-⁹⁻])/g, '^').normalize('NFKC');
  return FOLDS.reduce((folded, [from, to]) => folded.replace(from, to), normal).trim();
}

const NEGATION = pattern(
  `(?<!${SPACED})(?:not?|never|none|nor|neither|cannot|without|hardly|unless|except|nicht|kein\\p{L}*|nie|ohne|` +
    `ne|pas|jamais|sans|non|nunca|sin|não|niet|geen|не|нет|ни|без|لا|لم|لن|ليس|לא|नहीं)(?!${SPACED})|n’t|` +
    '[不没沒未無无非않못]|ない|ません|ไม่',
  'i',
);
/** A page that repeats itself offers endless ways to place the parts around an ellipsis. */
const MAX_TRIES = 20_000;
const ELLIPSIS = /[[(]?\.{3,}[\])]?/;
const STARTS_WORD = pattern(`^${SPACED}`, '');
const IS_LETTER = pattern(LETTER, '');

/** Matches at a place inside a word or a figure, where a quotation may neither start nor end. */
const CUTS = pattern(
  [
    `(?<=${SPACED})${SPACED}|(?<=${LETTER})[\\-${BREAK}]${LETTER}|(?<=${LETTER}[\\-${BREAK}])${LETTER}|(?<=n)’t`,
    '(?<=\\p{N})[.,:^\\/\\-]\\p{N}|(?<=\\p{N}[.,:^\\/\\-]|−|−\\p{Sc})\\p{N}|(?<=−)\\p{Sc}',
    `(?<=\\p{N}) \\d{3}(?!\\d)|(?<=\\p{N} )\\d{3}(?!\\d)|(?<=${NUMERAL}|\\d)${NUMERAL}`,
  ].join('|'),
  'y',
);

function cutsAt(text: string, index: number): boolean {
  CUTS.lastIndex = index;
  return CUTS.test(text);
}

function matcherOf(part: string): string {
  return part.replace(/./gsu, (sign, index: number) => {
    if ('-—'.includes(sign)) return `[\\-—${BREAK}]`;
    if (sign === BREAK) return `[\\-—${BREAK}]?`;
    const literal = `\\u{${sign.codePointAt(0)?.toString(16) ?? ''}}`;
    return IS_LETTER.test(sign) && STARTS_WORD.test(part.slice(index + sign.length))
      ? `${literal}${BREAK}?`
      : literal;
  });
}

/** A source's text, made ready for many quotations. */
export class Quotable {
  private folded?: string;
  private readonly seen = new Map<string, boolean>();

  constructor(readonly text: string) {}

  has(quotation: string): boolean {
    const found = this.seen.get(quotation) ?? this.search(quotation);
    this.seen.set(quotation, found);
    return found;
  }

  /** Why these words are no good as a quotation from this text, written for the model that quoted them. */
  problemWith(quotation: string): string | undefined {
    const problem = lengthProblem(quotation);
    if (problem !== undefined || this.has(quotation)) return problem;
    const { ellipses, gap } = QUOTATION_LIMITS;
    const near = nearestPassage(quotation, this.text);
    return [
      `the quotation "${tidyLine(quotation, 200)}" is not in the source.`,
      near ? `The nearest passage is: "${near.passage}"` : 'Nothing in the source is like it.',
      ELLIPSIS.test(bare(quotation)) &&
        `A quotation may have ${ellipses} ellipses, each between two words or more, and each for at most ${gap} ` +
          'characters with no figure and no negation. Otherwise give two quotations.',
    ]
      .filter(Boolean)
      .join(' ');
  }

  private search(quotation: string): boolean {
    if (quotation.length > 2 * QUOTATION_LIMITS.characters) return false;
    const whole = bare(quotation);
    if (whole === '') return false;
    if (this.follows([whole])) return true;
    const parts = whole.split(ELLIPSIS);
    if (parts.length === 1 || parts.length > QUOTATION_LIMITS.ellipses + 1) return false;
    return parts.every((part) => wordCount(part) >= 2) && this.follows(parts);
  }

  private follows(parts: string[]): boolean {
    const text = (this.folded ??= fold(this.text));
    const matchers = parts.map((part) => ({
      matcher: new RegExp(matcherOf(part), 'gu'),
      length: part.length,
    }));
    let tries = 0;
    /** Whether the parts from this one on occur in order, starting within a gap of `from` if that is given. */
    const occurs = (index: number, from?: number): boolean => {
      const part = matchers[index];
      if (!part) return true;
      const { matcher, length } = part;
      const reach = from === undefined ? text : text.slice(from, from + QUOTATION_LIMITS.gap + 2 * length);
      matcher.lastIndex = 0;
      for (let match = matcher.exec(reach); match && tries++ < MAX_TRIES; match = matcher.exec(reach)) {
        matcher.lastIndex = match.index + ((match[0].codePointAt(0) ?? 0) > 0xffff ? 2 : 1);
        const start = (from ?? 0) + match.index;
        const end = start + match[0].length;
        const gap = text.slice(from ?? start, start);
        if (gap.length > QUOTATION_LIMITS.gap || /\p{N}/u.test(gap) || NEGATION.test(gap)) return false;
        if (!cutsAt(text, start) && !cutsAt(text, end) && occurs(index + 1, end)) return true;
      }
      return false;
    };
    return occurs(0);
  }
}

/** Without an ellipsis at either end, or the stop or comma that some styles put inside the closing quote. */
function bare(quotation: string): string {
  return fold(quotation).replace(/^[[(]?\.{3,}[\])]?|(?:[[(]\.{3}[\])]|[.,。]{1,4})$/g, '');
}

function lengthProblem(quotation: string): string | undefined {
  const { words, letters, characters } = QUOTATION_LIMITS;
  const line = tidyLine(quotation);
  if (line.length > characters)
    return `the quotation "${tidyLine(line, 60)}" is over ${characters} characters. Quote only what bears on the claim.`;
  if (wordCount(line) >= words && line.replace(/[^\p{L}\p{N}\p{M}]/gu, '').length >= letters)
    return undefined;
  return `the quotation "${line}" is too short to show anything. Quote at least ${words} words, best a whole clause.`;
}

/** Whether the words are a quotation from the text, and of a length that shows something. */
export function isQuotation(quotation: string, source: Quotable): boolean {
  return lengthProblem(quotation) === undefined && source.has(quotation);
}
