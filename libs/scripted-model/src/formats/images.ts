import { crc32 } from 'node:zlib';
import type { ScriptedImage, ScriptedMessage } from '../script.js';
import { check, isObject, objectsAt, stringAt, textAt } from './format.js';
import type { Json } from './format.js';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const DETAILS: unknown[] = [undefined, 'low', 'high', 'auto', 'original'];
/** Anthropic's limits, which are the lowest. */
const MOST = { images: 100, characters: 5 * 1024 * 1024, side: 8000, sideAmongMany: 2000, few: 20 };

function isWholePng(bytes: Buffer): boolean {
  const chunks: string[] = [];
  for (let at = SIGNATURE.length; at + 12 <= bytes.length;) {
    const end = at + 8 + bytes.readUInt32BE(at);
    if (end + 4 > bytes.length || crc32(bytes.subarray(at + 4, end)) !== bytes.readUInt32BE(end))
      return false;
    chunks.push(bytes.toString('latin1', at + 4, at + 8));
    at = end + 4;
  }
  return bytes.subarray(0, 8).equals(SIGNATURE) && /^IHDR.*IDAT.*IEND$/.test(chunks.join());
}

function pngAt(data: unknown, path: string): ScriptedImage {
  const text = stringAt(data, path);
  check(text.length <= MOST.characters, `${path}: image exceeds 5 MB maximum`);
  const bytes = Buffer.from(text, 'base64');
  check(bytes.toString('base64') === text, `${path}: invalid base64 data`);
  check(isWholePng(bytes), `${path}: Could not process image`);
  return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
}

function dataUrlAt(url: unknown, detail: unknown, path: string): ScriptedImage {
  check(DETAILS.includes(detail), `Invalid value for '${path}.detail'.`);
  const [head = '', data] = stringAt(url, path).split(',');
  check(
    head === 'data:image/png;base64',
    `${path}: The scripted model takes only a PNG, in a base64 data URL.`,
  );
  return pngAt(data, path);
}

/** By the type of an image part, which differs in each format. */
const READERS = {
  image({ source }: Json, path: string): ScriptedImage {
    check(
      isObject(source) && source.type === 'base64' && source.media_type === 'image/png',
      `${path}.source: The scripted model takes only a base64 source whose media_type is image/png.`,
    );
    return pngAt(source.data, `${path}.source.data`);
  },
  input_image: (part: Json, path: string) => dataUrlAt(part.image_url, part.detail, `${path}.image_url`),
  image_url({ image_url: image }: Json, path: string): ScriptedImage {
    check(isObject(image), `Invalid type for '${path}.image_url': expected an object.`);
    return dataUrlAt(image.url, image.detail, `${path}.image_url.url`);
  },
};

/** Content where images are allowed: a string, or a list of text and image parts. */
export function contentAt(
  value: unknown,
  path: string,
  imageType: keyof typeof READERS,
): { text: string; images?: ScriptedImage[] } {
  if (!Array.isArray(value)) return { text: stringAt(value, path) };
  const parts = objectsAt(value, path);
  const images = parts.flatMap((part, index) =>
    part.type === imageType ? READERS[imageType](part, `${path}.${index}`) : [],
  );
  const texts = parts.filter(({ type }) => type !== imageType);
  const textType = imageType === 'input_image' ? 'input_text' : 'text';
  for (const { type } of texts) check(type === textType, `${path}: Invalid value: '${String(type)}'.`);
  return { text: textAt(texts, path), ...(images.length > 0 && { images }) };
}

export function imagesOf(messages: ScriptedMessage[]): ScriptedImage[] {
  return messages.flatMap((message) => (message.role === 'assistant' ? [] : (message.images ?? [])));
}

export function checkImageLimits(images: ScriptedImage[]): void {
  check(images.length <= MOST.images, `Too much media: ${images.length} images > ${MOST.images}`);
  const side = images.length > MOST.few ? MOST.sideAmongMany : MOST.side;
  check(
    images.every(({ width, height }) => Math.max(width, height) <= side),
    `At least one of the image dimensions exceed max allowed size: ${side} pixels`,
  );
}
