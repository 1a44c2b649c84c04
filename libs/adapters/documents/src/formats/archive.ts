import path from 'node:path';
import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { megabytes } from '../limits.js';
import { damaged, encrypted, Refusal } from '../refusal.js';
import type { Source } from './source.js';

export type Attributes = Partial<Record<string, string>>;

/** `name` has no prefix, since programs choose their own. `fullName` has. */
export interface XmlVisitor {
  open?: (name: string, attributes: Attributes, fullName: string) => void;
  close?: (name: string, fullName: string) => void;
  text?: (text: string) => void;
}

export interface Relation {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  part: string;
}

const key = (name: string): string => name.replace(/^\//, '').toLowerCase();
const local = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The zip file that an Office or OpenDocument file is. */
export class Archive {
  private scanned = 0;
  private xmlBytes = 0;

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly source: Source,
  ) {}

  /** Unpacks everything once, keeping nothing, because the sizes in a zip's headers may be false. */
  static async open(source: Source): Promise<Archive> {
    const limit = source.limits.maxUnpackedBytes;
    const tooLarge = new Refusal(
      'tooLarge',
      `The file unpacks to more than the limit of ${megabytes(limit)}. Split it into smaller files.`,
    );
    const zip = await yauzl.fromBufferPromise(source.bytes, { validateEntrySizes: false });
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    if (entries.some((entry) => entry.isEncrypted())) throw encrypted();
    if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > limit) throw tooLarge;
    const archive = new Archive(zip, new Map(entries.map((entry) => [key(entry.fileName), entry])), source);
    let unpacked = 0;
    for (const entry of entries) {
      let checksum = 0;
      for await (const chunk of await archive.unpack(entry)) {
        if ((unpacked += chunk.length) > limit) throw tooLarge;
        checksum = crc32(chunk, checksum);
      }
      if (checksum !== entry.crc32) throw damaged('one of its parts fails its checksum');
      if (/\.(xml|rels)$/i.test(entry.fileName)) archive.xmlBytes += entry.uncompressedSize;
    }
    return archive;
  }

  has(part: string): boolean {
    return this.entries.has(key(part));
  }

  /** Streams a part through `visitor`, so that its size costs no memory. */
  async scan(part: string, { open, close, text }: XmlVisitor): Promise<void> {
    const entry = this.entries.get(key(part));
    if (!entry) throw damaged(`its part ${part.slice(0, 100)} is missing`);
    const parser = new SaxesParser();
    parser.on('opentag', ({ name, attributes }) => open?.(local(name), attributes, name));
    parser.on('closetag', ({ name }) => close?.(local(name), name));
    parser.on('text', (data) => text?.(data));
    parser.on('cdata', (data) => text?.(data));
    const decoder = new TextDecoder();
    for await (const chunk of await this.unpack(entry)) {
      parser.write(decoder.decode(chunk, { stream: true }));
      this.source.progress((this.scanned += chunk.length) / this.xmlBytes);
    }
    parser.close();
  }

  /** The parts that an Office part refers to. Those of `''` are the file's main parts. */
  async relations(part: string): Promise<Relation[]> {
    const folder = path.posix.dirname(part);
    const list = path.posix.join(folder, '_rels', `${path.posix.basename(part)}.rels`);
    const relations: Relation[] = [];
    if (!this.has(list)) return relations;
    await this.scan(list, {
      open: (_name, { Id, Type = '', Target, TargetMode }) => {
        if (!Id || !Target || TargetMode === 'External') return;
        relations.push({
          id: Id,
          type: path.posix.basename(Type),
          part: path.posix.resolve('/', folder, Target),
        });
      },
    });
    return relations;
  }

  async mainPart(): Promise<string> {
    return (await this.relations('')).find(({ type }) => type === 'officeDocument')?.part ?? '';
  }

  private unpack(entry: Entry): Promise<AsyncIterable<Buffer>> {
    return this.zip.openReadStreamPromise(entry);
  }
}

/** The value of `r:id`, whatever its prefix. */
export function relationId(attributes: Attributes): string | undefined {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
}
