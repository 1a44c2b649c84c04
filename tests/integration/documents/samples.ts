import { readFileSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';

export function sample(name: string): { name: string; content: Buffer } {
  return { name, content: readFileSync(new URL(`./files/${name}`, import.meta.url)) };
}

export function file(name: string, content: string | Buffer): { name: string; content: Buffer } {
  return { name, content: Buffer.from(content) };
}

/** A zip of one part, whose headers give its size as `statedSize`. */
export function zipOf(content: Buffer, statedSize = content.length): Buffer {
  const [name, packed] = [Buffer.from('content.xml'), deflateRawSync(content)];
  const shared = Buffer.alloc(26);
  shared.writeUInt16LE(20, 0);
  shared.writeUInt16LE(8, 4);
  shared.writeUInt32LE(crc32(content), 10);
  shared.writeUInt32LE(packed.length, 14);
  shared.writeUInt32LE(statedSize, 18);
  shared.writeUInt16LE(name.length, 22);
  const entry = Buffer.concat([Buffer.from('PK\x03\x04'), shared, name, packed]);
  const directory = Buffer.concat([Buffer.from('PK\x01\x02\x14\0'), shared, Buffer.alloc(14), name]);
  const end = Buffer.alloc(22);
  end.write('PK\x05\x06\0\0\0\0\x01\0\x01\0');
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(entry.length, 16);
  return Buffer.concat([entry, directory, end]);
}
