import path from 'node:path';
import { unescape } from 'node:querystring';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { PublishingError } from '#core';
import { Damage } from './reading.js';
import { parseXml, type XmlElement } from './xml.js';

const MAX_UNPACKED_MIB = 200;
const MAX_PARTS = 10_000;
const CONTENT_TYPES = '[Content_Types].xml';

export interface Relationship {
  id: string;
  /** The last word of its type, such as `image`. */
  type: string;
  /** Undefined where it points outside the file. */
  part?: string;
}

async function unpack(content: Buffer): Promise<Map<string, Uint8Array>> {
  const zip = await yauzl.fromBufferPromise(content);
  if (zip.entryCount > MAX_PARTS) throw new PublishingError(`The file has more than ${MAX_PARTS} parts.`);
  const parts = new Map<string, Uint8Array>();
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    // The stream fails as soon as a part outgrows the size that it declared.
    if ((size += entry.uncompressedSize) > MAX_UNPACKED_MIB * 1024 * 1024) {
      throw new PublishingError(`The file unpacks to more than ${MAX_UNPACKED_MIB} MiB.`);
    }
    if (entry.fileName.endsWith('/')) continue;
    const part = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(part) !== entry.crc32)
      throw new Damage(`The part ${entry.fileName} does not match its checksum.`);
    if (parts.has(entry.fileName)) throw new Damage(`The part ${entry.fileName} is there twice.`);
    parts.set(entry.fileName, part);
  }
  return parts;
}

function* usedIds({ attributes, children }: XmlElement): Generator<string> {
  for (const [name, value] of Object.entries(attributes))
    if (value && /^r:(id|embed|link)$/.test(name)) yield value;
  for (const inner of children) yield* usedIds(inner);
}

/** The zip archive of XML parts that a DOCX, XLSX or PPTX file is. Parts' names match in any case. */
export class OfficePackage {
  private readonly names: Map<string, string>;
  private readonly parsed = new Map<string, XmlElement>();

  private constructor(readonly parts: ReadonlyMap<string, Uint8Array>) {
    this.names = new Map(parts.keys().map((name) => [unescape(name).toLowerCase(), name]));
  }

  static async open(content: Uint8Array): Promise<OfficePackage> {
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
    if (bytes.toString('hex', 0, 4) === 'd0cf11e0') {
      throw new PublishingError(
        'The file has a password, or is in the format of Office 2003. Save it anew, with none.',
      );
    }
    try {
      return new OfficePackage(await unpack(bytes));
    } catch (error) {
      if (error instanceof PublishingError || error instanceof Damage) throw error;
      throw new Damage(
        `It is not a whole zip archive, as an office file must be (${(error as Error).message}).`,
      );
    }
  }

  private find(name: string): string | undefined {
    return this.names.get(unescape(name).toLowerCase());
  }

  xml(name: string): XmlElement {
    const stored = this.find(name) ?? '';
    const content = this.parts.get(stored);
    if (!content) throw new Damage(`The part ${name} is missing.`);
    try {
      const element = this.parsed.get(stored) ?? parseXml(content);
      this.parsed.set(stored, element);
      return element;
    } catch (error) {
      throw new Damage(`The part ${name} is not well-formed XML (${(error as Error).message}).`);
    }
  }

  /** Those of a part, or for '' those of the package. */
  relationships(from: string): Relationship[] {
    const { dir, base } = path.posix.parse(from);
    const list = path.posix.join(dir, '_rels', `${base}.rels`);
    if (!this.find(list)) return [];
    return this.xml(list).children.map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => ({
      id: Id,
      type: path.posix.basename(Type),
      part:
        TargetMode === 'External' || Target.startsWith('#')
          ? undefined
          : path.posix.resolve('/', dir, Target).slice(1),
    }));
  }

  related(from: string, type: string): string[] {
    return this.relationships(from).flatMap((link) => (link.type === type && link.part ? [link.part] : []));
  }

  byId(from: string, id: string | undefined): string | undefined {
    return this.relationships(from).find((link) => link.id === id)?.part;
  }

  /** Checks the whole package, and names its main part, whose root must be this element. */
  verify(root: 'document' | 'workbook' | 'presentation', problems: string[]): string {
    const types = this.xml(CONTENT_TYPES).children.map(({ attributes }) => attributes);
    const typed = new Set(types.flatMap(({ PartName }) => this.find(PartName?.slice(1) ?? '') ?? []));
    const endings = new Set(types.map(({ Extension }) => Extension?.toLowerCase()));
    for (const name of ['', ...this.parts.keys()]) {
      if (name === CONTENT_TYPES || name.startsWith('[trash]/')) continue;
      if (name && !typed.has(name) && !endings.has(name.split('.').at(-1)?.toLowerCase()))
        problems.push(`The part ${name} has no content type.`);
      const links = this.relationships(name);
      for (const { part } of links) {
        // Word writes NULL for a picture that it has lost, and opens the file all the same.
        if (part && !this.find(part) && !part.endsWith('NULL'))
          problems.push(`${name || 'The package'} refers to ${part}, which is missing.`);
      }
      if (!name.endsWith('.xml')) continue;
      const ids = new Set(links.map(({ id }) => id));
      for (const id of usedIds(this.xml(name)))
        if (!ids.has(id)) problems.push(`${name} uses the relationship ${id}, which it does not have.`);
    }
    const [main] = this.related('', 'officeDocument');
    if (!main || this.xml(main).name !== root)
      throw new Damage(`It holds no ${root}, though its name says so.`);
    if (
      !typed.has(this.find(main) ?? '') &&
      !types.some(({ ContentType }) => ContentType?.endsWith('.main+xml'))
    ) {
      problems.push(`The part ${main} has no content type.`);
    }
    return main;
  }
}
