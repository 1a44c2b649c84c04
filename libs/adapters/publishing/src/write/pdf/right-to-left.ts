import { bidi } from '../bidi.js';
import { RIGHT_TO_LEFT } from '../script.js';
import type { Run } from './font-book.js';

interface Piece extends Run {
  start: number;
  level: number;
}

const widthOf = ({ face, text }: Run, size: number): number => face.widthOf(text) * size;
const backwards = (text: string): string => Array.from(text).reverse().join('');

/** Each is one character, or letters of one word that share a font and a direction. */
function piecesOf(runs: Run[], levels: Uint8Array): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const run of runs) {
    let word: Piece | undefined;
    for (const character of run.text) {
      const level = levels[start] ?? 0;
      const isLetter = /[\p{L}\p{M}\u200C\u200D]/u.test(character);
      if (isLetter && word?.level === level) word.text += character;
      else {
        pieces.push({ ...run, text: character, start, level });
        word = isLetter ? pieces.at(-1) : undefined;
      }
      start += character.length;
    }
  }
  return pieces;
}

function breakLines(pieces: Piece[], width: number, size: number): Piece[][] {
  const lines: Piece[][] = [];
  let line: Piece[] = [];
  let used = 0;
  for (const piece of pieces) {
    const needs = piece.text === '\n' ? 0 : widthOf(piece, size);
    if (piece.text === '\n' || (piece.text !== ' ' && line.length > 0 && used + needs > width)) {
      const space = piece.text === '\n' ? -1 : line.findLastIndex(({ text }) => text === ' ');
      lines.push(space < 0 ? line : line.slice(0, space));
      line = space < 0 ? [] : line.slice(space + 1);
      used = line.reduce((sum, carried) => sum + widthOf(carried, size), 0);
    }
    if (piece.text !== '\n') line.push(piece);
    used += needs;
  }
  return [...lines, line];
}

/**
 * pdfmake sets words from left to right, and the font turns only the letters within one. So text with Arabic or
 * Hebrew in it is broken into lines here, and each line is put in the order in which it is seen.
 */
export function inVisualOrder(runs: Run[], width: number, size: number): Run[][] {
  const text = runs.map((run) => run.text).join('');
  const embedding = bidi.getEmbeddingLevels(text);
  return breakLines(piecesOf(runs, embedding.levels), width, size).map((line) => {
    const [first, last] = [line[0], line.at(-1)];
    if (!first || !last) return [];
    const byStart = new Map(line.map((piece) => [piece.start, piece]));
    return bidi
      .getReorderedIndices(text, embedding, first.start, last.start + last.text.length - 1)
      .flatMap((index) => byStart.get(index) ?? [])
      .map((piece) => {
        if (piece.level % 2 === 0 || RIGHT_TO_LEFT.test(piece.text)) return piece;
        return { ...piece, text: bidi.getMirroredCharacter(piece.text) ?? backwards(piece.text) };
      });
  });
}
