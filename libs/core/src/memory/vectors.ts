/**
 * Vectors as they are stored: one signed byte for each dimension, vector after vector. Each is scaled so that its
 * largest component is 127, which loses its length and keeps its direction.
 */
export function quantise(vectors: Float32Array[]): Uint8Array {
  const dimensions = vectors[0]?.length ?? 0;
  const bytes = new Int8Array(vectors.length * dimensions);
  for (const [index, vector] of vectors.entries()) {
    const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
    bytes.set(
      vector.map((value) => Math.round((value / largest) * 127)),
      index * dimensions,
    );
  }
  return new Uint8Array(bytes.buffer);
}
