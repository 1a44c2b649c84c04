import { stemmer } from 'stemmer';

const IDEOGRAPHS = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`;
const UNSPACED = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`\p{L}\p{N}\p{M}`;
const RUNS = new RegExp(
  `([[${IDEOGRAPHS}]&&[${LETTER}]]+)|([${UNSPACED}]+)|[[${LETTER}]--[${IDEOGRAPHS}${UNSPACED}]]+`,
  'gv',
);
/** Accents and vowel points, which people leave out when they type a query. */
const OPTIONAL_MARKS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}])\p{Mn}+|\u0640|\u00ad/gu;
const LONGEST_WORD = 64;

const segmenter = new Intl.Segmenter('th', { granularity: 'word' });
const stems = new Map<string, string>();

function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size > 100_000) stems.clear();
    // A copy, since a slice would keep its whole passage in memory.
    const own = Buffer.from(word.slice(0, LONGEST_WORD)).toString();
    stem = /^[a-z]+$/.test(own) ? stemmer(own) : own;
    stems.set(own, stem);
  }
  return stem;
}

/**
 * What a text is found by, in order. Chinese, Japanese and Korean give each pair of neighbouring characters,
 * which needs no dictionary; with `singles`, each character too, so that a one-character query finds it.
 */
export function termsOf(text: string, singles = false): string[] {
  const lower = text.toLowerCase();
  if (/^[\0-\x7f]*$/.test(lower)) return (lower.match(/[a-z\d]+/g) ?? []).map(stemOf);

  const terms: string[] = [];
  const folded = lower.normalize('NFKD').replace(OPTIONAL_MARKS, '').normalize('NFC').toLowerCase();
  for (const [run, ideographs, unspaced] of folded.replaceAll('ß', 'ss').matchAll(RUNS)) {
    if (unspaced) for (const { segment } of segmenter.segment(run)) terms.push(segment);
    else if (!ideographs) terms.push(stemOf(run));
    else {
      const characters = Array.from(run);
      for (const [index, character] of characters.entries()) {
        const next = characters[index + 1];
        if (next) terms.push(character + next);
        if (singles || characters.length === 1) terms.push(character);
      }
    }
  }
  return terms;
}

/** English words that hold a sentence together, and say nothing of its subject. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  termsOf(
    `a an the and or but if then so of in on at to for from by with as into than that this these those it its is are
    was were be been being do does did done has have had will would shall should must can could may might i you we they
    he she your our their my there here when where which who what why how all any each every also just only`,
  ),
);
