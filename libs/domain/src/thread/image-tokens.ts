import type { ToolImage, TranscriptEntry } from './transcript.js';

/** No larger image is sent. Anthropic refuses one in a request that holds more than 20. */
export const LONGEST_IMAGE_SIDE = 2000;

/** OpenAI's count for an image and for each of its tiles. GPT-4o mini bills the second, and uses the first. */
const TILED = { plain: { base: 85, tile: 170 }, inflated: { base: 2833, tile: 5667 } };
const MOST_TILES = 8;

export function imagesIn(entries: readonly TranscriptEntry[]): ToolImage[] {
  return entries.flatMap((entry) =>
    entry.kind === 'results' ? entry.results.flatMap(({ images = [] }) => images) : [],
  );
}

function squares({ width, height }: ToolImage, side: number): number {
  return (
    Math.ceil(Math.min(width, LONGEST_IMAGE_SIDE) / side) *
    Math.ceil(Math.min(height, LONGEST_IMAGE_SIDE) / side)
  );
}

/** About how much of a context window it fills. This is Claude's count, and the others' are near it. */
export function likelyImageTokens(image: ToolImage): number {
  return squares(image, 28);
}

/**
 * The most that any provider bills for it. The finest known grids are a token for 16 pixels square, with one more
 * for each row, and Gemini's 258 for a crop of 256, beside the whole picture. Gemini 3 bills a flat 2,240 at most.
 */
export function mostImageTokens(image: ToolImage, inflated: boolean): number {
  if (inflated) return TILED.inflated.base + MOST_TILES * TILED.inflated.tile;
  return Math.max(2240, 258 + 272 * squares(image, 256));
}

/** The tokens that a model which inflates them bills for an image, but that take no room in its window. */
export function imageInflation(image: ToolImage): number {
  const tiles = squares(image, 512 * Math.max(1, Math.min(image.width, image.height) / 768));
  return TILED.inflated.base - TILED.plain.base + tiles * (TILED.inflated.tile - TILED.plain.tile);
}
