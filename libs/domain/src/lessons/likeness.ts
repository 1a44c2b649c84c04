import { termsOf, FUNCTION_WORDS } from '../knowledge/terms.js';

const NEGATIONS = new Set(
  termsOf('not never no none nor without avoid cannot nicht nie kein keine jamais pas nunca non не нет'),
);
const NEGATING_CHARACTERS = /[不没沒勿别別禁未無无]|ない|ません/g;
const FILLER = new Set([...FUNCTION_WORDS, ...termsOf('always please make sure remember note use')]);
/** Words of the engine and of briefs, which say nothing of what a piece of work is about. */
const ROUTINE = new Set(
  termsOf(
    `task work mission goal brief criterion criteria met reject pass fail check verdict result file write add create
    change fix earlier new one exist contain correct need want give get run work thing`,
  ),
);

const wordsOf = (text: string): string[] =>
  termsOf(text.replace(/n['’]t\b/gi, ' not')).filter((term) => !FILLER.has(term));

/** Figures and negations turn a sentence into another, however alike the rest is. */
function turningPoints(text: string, words: string[]): string {
  const negations = words.filter((word) => NEGATIONS.has(word)).length;
  const figures = [...new Set(words.filter((word) => /\d/.test(word)))].sort();
  return JSON.stringify([negations + (text.match(NEGATING_CHARACTERS)?.length ?? 0), figures]);
}

function longestCommonRun(a: string[], b: string[]): number {
  let row = new Array<number>(b.length + 1).fill(0);
  for (const word of a) {
    const next = [0];
    for (const [index, other] of b.entries())
      next.push(word === other ? (row[index] ?? 0) + 1 : Math.max(row[index + 1] ?? 0, next[index] ?? 0));
    row = next;
  }
  return row[b.length] ?? 0;
}

/**
 * One says what the other does, with a few words more at most. A word in place of another ("npm", "pnpm") or in
 * another order ("tabs over spaces") makes a different lesson. Only first lines count: a second one tells of a fix.
 */
export function isNearDuplicate(one: string, other: string): boolean {
  const [first = '', second = ''] = [one, other].map((text) => text.split('\n', 1)[0]);
  const [a, b] = [wordsOf(first), wordsOf(second)];
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length === 0) return first.toLowerCase() === second.toLowerCase();
  if (short.length < long.length * 0.6 || turningPoints(first, a) !== turningPoints(second, b)) return false;
  const said = (word: string): string => (NEGATIONS.has(word) ? 'not' : word);
  return longestCommonRun(short.map(said), long.map(said)) === short.length;
}

/** Whether half of a text, or eight words of it in a row, stand in one of the others. */
export function isCopiedFrom(text: string, others: readonly string[]): boolean {
  const words = wordsOf(text);
  const runs = words.slice(2).map((_, index) => ` ${words.slice(index, index + 3).join(' ')} `);
  return others.some((other) => {
    const whole = ` ${wordsOf(other).join(' ')} `;
    const found = runs.map((run) => (whole.includes(run) ? 'x' : ' ')).join('');
    return (
      found.includes('xxxxxx') || (runs.length > 0 && found.replaceAll(' ', '').length >= runs.length / 2)
    );
  });
}

export function subjectTerms(text: string): Set<string> {
  return new Set(
    wordsOf(text).filter((word) => !ROUTINE.has(word) && !NEGATIONS.has(word) && !/^[a-z\d]$/.test(word)),
  );
}

/** From 0 to 1, and 0 where two texts have too little in common to be about one thing. */
export function relevance(lesson: Set<string>, subject: Set<string>): number {
  const shared = lesson.intersection(subject).size;
  const share = shared / Math.min(lesson.size, subject.size);
  return shared >= 2 && share >= 0.2 ? share : 0;
}
