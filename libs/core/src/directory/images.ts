import { DIRECTORY, refuse } from '#domain';
import type { Blobs } from '../ports/blobs.js';

/** Small enough that a team's file, with both of its images inside, fits in one request. */
export const MAX_IMAGE_BYTES = 512 * 1024;

const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
};

/** By content, never by a name or a header that came with it. */
function typeOf(content: Uint8Array): string | undefined {
  const head = Buffer.from(content.subarray(0, 12)).toString('hex');
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
}

export const IMAGE_TOO_LARGE = `An image may have at most ${MAX_IMAGE_BYTES / 1024} KiB. Scale it down first.`;

/** Gives the image's id. The same content always has the same one. */
export async function storeImage(blobs: Blobs, content: Uint8Array): Promise<string> {
  if (content.length > MAX_IMAGE_BYTES) refuse('limit', IMAGE_TOO_LARGE);
  if (typeOf(content) === undefined) {
    const why = /<svg[\s>]/i.test(new TextDecoder().decode(content))
      ? 'SVG is not accepted, since it can hold scripts.'
      : 'This is not an image of a kind that is accepted.';
    refuse('invalid', `${why} Use PNG, JPEG, WebP or GIF.`);
  }
  return blobs.put(DIRECTORY.ownerId, content);
}

/** The directory's other blobs, such as large commits, are no images and are never given out. */
export async function loadImage(
  blobs: Blobs,
  id: string,
): Promise<{ type: string; content: Buffer } | undefined> {
  const content = /^[\da-f]{64}$/.test(id) ? await blobs.get(DIRECTORY.ownerId, id) : undefined;
  const type = content && typeOf(content);
  return content && type ? { type, content: Buffer.from(content) } : undefined;
}
