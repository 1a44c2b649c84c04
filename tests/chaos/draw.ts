import { createHash } from 'node:crypto';

export type Draw = (...question: (string | number)[]) => number;

/** Gives numbers in [0, 1). Each depends on the seed and its question alone, so not on the order in which processes ask. */
export function drawFrom(seed: number): Draw {
  return (...question) =>
    createHash('sha256')
      .update(JSON.stringify([seed, question]))
      .digest()
      .readUInt32BE() /
    2 ** 32;
}
