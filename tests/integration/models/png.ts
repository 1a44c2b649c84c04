import { hash } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';

function chunk(type, data = Buffer.alloc(0)) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A black PNG in base64. `padding` adds so many bytes that decoders pass over. */
export function png(width, height, padding = 0) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('paDd', Buffer.alloc(padding)),
    chunk('IDAT', deflateSync(Buffer.alloc((1 + Math.ceil(width / 8)) * height))),
    chunk('IEND'),
  ]).toString('base64');
}

/** Adds a PNG to a conversation's images, and gives what a tool result names it by. */
export function picture(talk, width, height, padding = 0) {
  const data = png(width, height, padding);
  const image = { hash: hash('sha256', data), width, height };
  talk.images.set(image.hash, data);
  return image;
}
