import { PublishingError } from '#core';
import { everyBlock, type Image } from '../source/blocks.js';
import type { Manuscript } from '../source/manuscript.js';

export interface Picture {
  path: string;
  type: 'png' | 'jpeg';
  content: Buffer;
  /** In points, at 96 pixels to the inch. */
  width: number;
  height: number;
}

export interface Illustrated extends Manuscript {
  pictureOf: (image: Image) => Picture;
}

const MAX_SIDE = 2400;

/** Every image is decoded and drawn anew, so that all formats get a sound PNG or JPEG with nothing else in it. */
async function redraw(path: string, original: Uint8Array): Promise<Picture> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(original)).catch(() => {
    throw new PublishingError(`${path} is not an image that can be read. Use PNG, JPEG, GIF, WebP or SVG.`);
  });
  const [width, height] = [image.width, image.height];
  const isDrawing = /\.svg$/i.test(path);
  const scale = Math.min(isDrawing ? 3 : 1, MAX_SIDE / Math.max(width, height));
  const canvas = createCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  const type = /\.jpe?g$/i.test(path) ? 'jpeg' : 'png';
  const content = type === 'jpeg' ? await canvas.encode('jpeg', 92) : await canvas.encode('png');
  return { path, type, content, width: width * 0.75, height: height * 0.75 };
}

export async function illustrate(
  manuscript: Manuscript,
  files: Map<string, Uint8Array>,
): Promise<Illustrated> {
  const pictures = new Map<string, Picture>();
  for (const [path, content] of files) pictures.set(path, await redraw(path, content));
  const pictureOf = ({ places }: Image): Picture => {
    const picture = places.map((place) => pictures.get(place)).find(Boolean);
    if (!picture) throw new PublishingError(`The workspace has no image ${places.join(' or ')}.`);
    return picture;
  };
  for (const block of everyBlock(manuscript.blocks)) if (block.kind === 'image') pictureOf(block);
  return { ...manuscript, pictureOf };
}

/** Made smaller to fit, and never larger. */
export function fitted(
  { width, height }: Picture,
  maxWidth: number,
  maxHeight: number,
): { width: number; height: number } {
  const scale = Math.min(1, maxWidth / width, maxHeight / height);
  return { width: width * scale, height: height * scale };
}

export const dataUrl = ({ type, content }: Picture): string =>
  `data:image/${type};base64,${content.toString('base64')}`;
