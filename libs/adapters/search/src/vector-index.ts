import { Best, type Hit } from './best.js';

/** Multiplications that one search spends on exact scores. Past that, the nearest by sign are the candidates. */
const EXACT_WORK = 4_000_000;

function signsOf(values: Int8Array | Float32Array, dimensions: number): Uint32Array {
  const words = Math.ceil(dimensions / 32);
  const signs = new Uint32Array((values.length / dimensions) * words);
  for (let at = 0, row = 0; at < values.length; row += words) {
    for (let bit = 0; bit < dimensions; bit += 1, at += 1) {
      const word = row + (bit >> 5);
      if ((values[at] ?? 0) > 0) signs[word] = (signs[word] ?? 0) | (1 << (bit & 31));
    }
  }
  return signs;
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The vectors of a run of one file's passages, as `quantise` stored them. */
export class VectorPart {
  readonly dimensions: number;
  private readonly values: Int8Array;
  private readonly signs: Uint32Array;

  constructor(
    stored: Uint8Array,
    readonly count: number,
  ) {
    this.values = new Int8Array(stored.buffer, stored.byteOffset, stored.length);
    this.dimensions = stored.length / count;
    this.signs = signsOf(this.values, this.dimensions);
  }

  get bytes(): number {
    return this.values.byteLength + this.signs.byteLength;
  }

  /** For each vector, in how many dimensions its sign differs. */
  distancesTo(query: Uint32Array): Uint16Array {
    const { signs } = this;
    const distances = new Uint16Array(this.count);
    for (let index = 0, at = 0; index < this.count; index += 1) {
      let distance = 0;
      for (let word = 0; word < query.length; word += 1, at += 1)
        distance += bitsIn((signs[at] ?? 0) ^ (query[word] ?? 0));
      distances[index] = distance;
    }
    return distances;
  }

  cosine(index: number, query: Float32Array): number {
    const { values } = this;
    let dot = 0;
    let square = 0;
    for (let dimension = 0, at = index * query.length; dimension < query.length; dimension += 1, at += 1) {
      const value = values[at] ?? 0;
      dot += value * (query[dimension] ?? 0);
      square += value * value;
    }
    return square === 0 ? 0 : dot / Math.sqrt(square);
  }
}

/** `files` holds each file's parts in order. */
export function searchVectors(files: VectorPart[][], query: Float32Array, limit: number): Hit[] {
  const signs = signsOf(query, query.length);
  const atDistance = new Uint32Array(query.length + 1);
  const measured = files.map((parts) =>
    parts
      .filter(({ dimensions }) => dimensions === query.length)
      .map((part) => ({ part, distances: part.distancesTo(signs) })),
  );
  for (const { distances } of measured.flat())
    for (const distance of distances) atDistance[distance] = (atDistance[distance] ?? 0) + 1;
  let reach = 0;
  for (let taken = 0; reach <= query.length && taken * query.length < EXACT_WORK; reach += 1)
    taken += atDistance[reach] ?? 0;

  const best = new Best(limit);
  for (const [file, parts] of measured.entries()) {
    let first = 0;
    for (const { part, distances } of parts) {
      for (let index = 0; index < part.count; index += 1)
        if ((distances[index] ?? 0) < reach) best.offer(file, first + index, part.cosine(index, query));
      first += part.count;
    }
  }
  return best.hits;
}
