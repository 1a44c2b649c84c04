export const MB = 1024 * 1024;

export interface ContentLimits {
  /** What an Office or OpenDocument file may unpack to. */
  maxUnpackedBytes: number;
  /** The length of all passages together, repeated headers included. */
  maxCharacters: number;
}

export const CONTENT_LIMITS: ContentLimits = { maxUnpackedBytes: 500 * MB, maxCharacters: 50_000_000 };

export function megabytes(bytes: number): string {
  return `${Number((bytes / MB).toFixed(2))} MB`;
}
