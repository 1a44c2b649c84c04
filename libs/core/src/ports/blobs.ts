/** Immutable content, stored as `<ownerId>/<SHA-256 in hex>`. */
export interface Blobs {
  /** Resolves with the hash once the content is durable. */
  put(ownerId: string, content: Uint8Array): Promise<string>;
  /** Undefined where there is no such blob. */
  get(ownerId: string, hash: string): Promise<Uint8Array | undefined>;
}
