/** OpenAI takes 8,192 tokens in one input, and a token is never shorter than a byte. */
const PIECE_BYTES = 8000;
/** The lowest limit among common servers. So many pieces also stay under OpenAI's 300,000 tokens a request. */
const BATCH_SIZE = 32;

export interface Piece {
  /** The position of the text that it is a part of. */
  owner: number;
  text: string;
}

function piecesOf(whole: string, owner: number): Piece[] {
  const encoder = new TextEncoder();
  const room = new Uint8Array(PIECE_BYTES);
  const pieces: Piece[] = [];
  // The APIs refuse an empty input.
  for (let rest = whole.toWellFormed().trim() || '(empty)'; rest;) {
    const { read } = encoder.encodeInto(rest, room);
    pieces.push({ owner, text: rest.slice(0, read) });
    rest = rest.slice(read).trimStart();
  }
  return pieces;
}

/** The texts as requests that fit the providers' limits. A long text is split, so that all of it counts. */
export function batchesOf(texts: readonly string[]): Piece[][] {
  const pieces = texts.flatMap(piecesOf);
  return Array.from({ length: Math.ceil(pieces.length / BATCH_SIZE) }, (_, index) =>
    pieces.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
}
