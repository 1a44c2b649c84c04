import { tidyLine, wordCount } from './words.js';

const STRIDE = 32;
const MARGIN = 60;
/** A run of letters that occurs more often than this says nothing about the place. */
const COMMON = 500;

function placesOf(piece: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
    if (places.push(at) > COMMON) return [];
  }
  return places;
}

/** The passage that shares most with these words, if any shares much. Each short run of them votes for a start. */
export function nearestPassage(words: string, text: string): { offset: number; passage: string } | undefined {
  const wanted = tidyLine(words, 400).toLowerCase();
  const lower = text.toLowerCase();
  const size = wanted.length < 3 * wordCount(wanted) ? 2 : 5;
  const votes = new Map<number, { count: number; start: number }>();
  let voters = 0;
  for (let index = 0; index + size <= wanted.length; index += 2, voters++) {
    const voted = new Set<number>();
    for (const place of placesOf(wanted.slice(index, index + size), lower)) {
      const start = Math.max(place - index, 0);
      for (const stretch of [0, 1].map((next) => Math.floor(start / STRIDE) + next)) {
        if (voted.has(stretch)) continue;
        voted.add(stretch);
        const before = votes.get(stretch) ?? { count: 0, start };
        votes.set(stretch, { ...before, count: before.count + 1 });
      }
    }
  }
  const [best] = [...votes.values()].sort((one, other) => other.count - one.count);
  if (!best || best.count < Math.max(2, voters / 5)) return undefined;
  const offset = Math.max(best.start - MARGIN, 0);
  const end = best.start + wanted.length + MARGIN;
  let passage = text.slice(offset, end);
  if (offset > 0) passage = passage.replace(/^\S{0,20}\s/, '');
  if (end < text.length) passage = passage.replace(/\s\S{0,20}$/, '');
  return { offset, passage: tidyLine(passage) };
}
