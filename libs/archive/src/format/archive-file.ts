import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { firstLine, FORMAT, MANIFESTS, type ArchiveKind, type Manifest } from './manifest.js';
import { isSignedBy } from './signer.js';
import type { Frame } from './write-archive.js';

const WINDOW_BYTES = 1024 * 1024;
const LINE_BYTES = 1024;
const FRAME_BYTES = 2 ** 31 - 2;
const NAMES = { export: 'an export', backup: 'a backup' };

/** The file cannot be taken apart. The message says why, to the person who named it. */
export class Malformed extends Error {}

export interface Place {
  offset: number;
  length: number;
}

export type FoundFrame = Frame & { place: Place; line: Buffer };

function whatItIs(start: string, kind: ArchiveKind): string {
  const [, found, format, ending] = /^musterlog-(export|backup) (\d+)(\r?\n)/.exec(start) ?? [];
  if (found !== undefined && found !== kind)
    return `It is ${NAMES[found as ArchiveKind]}, not ${NAMES[kind]}.`;
  if (Number(format) > FORMAT)
    return `It has format ${format ?? ''}, and this release reads format ${FORMAT}.`;
  if (start === '') return 'It is empty.';
  if (start.startsWith('\x1f\x8b') || start.startsWith('PK\x03\x04'))
    return 'It is compressed. Unpack it first.';
  if (ending === '\r\n' || /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)\0?m/.test(start))
    return 'It was saved as text, which changed its line endings or its encoding. Copy it again as a binary file.';
  return `It does not begin as ${NAMES[kind]} of Musterlog does.`;
}

/** An export or a backup on disk. It is read in pieces, as often as is needed. */
export class ArchiveFile<Kind extends ArchiveKind> {
  private window = { offset: 0, bytes: Buffer.alloc(0) };

  private constructor(
    private readonly handle: FileHandle,
    private readonly size: number,
    private readonly kind: Kind,
  ) {}

  /** A handle is left open. */
  static async with<Kind extends ArchiveKind, Result>(
    source: string | FileHandle,
    kind: Kind,
    work: (file: ArchiveFile<Kind>) => Promise<Result>,
  ): Promise<Result> {
    const handle = typeof source === 'string' ? await open(source) : source;
    try {
      return await work(new ArchiveFile(handle, (await handle.stat()).size, kind));
    } finally {
      if (handle !== source) await handle.close();
    }
  }

  /** Less, at the file's end. */
  async read({ offset, length }: Place): Promise<Buffer> {
    const end = Math.min(offset + length, this.size);
    let { window } = this;
    if (offset < window.offset || end > window.offset + window.bytes.length) {
      const bytes = Buffer.allocUnsafe(Math.max(end - offset, WINDOW_BYTES));
      const { bytesRead } = await this.handle.read(bytes, 0, bytes.length, offset);
      window = this.window = { offset, bytes: bytes.subarray(0, bytesRead) };
    }
    return window.bytes.subarray(offset - window.offset, end - window.offset);
  }

  async *frames(): AsyncIterable<FoundFrame> {
    const first = firstLine(this.kind);
    const start = (await this.read({ offset: 0, length: 64 })).toString('latin1');
    if (!start.startsWith(first)) throw new Malformed(whatItIs(start, this.kind));
    for (let at = first.length; at < this.size;) {
      const ahead = await this.read({ offset: at, length: LINE_BYTES });
      const line = ahead.subarray(0, ahead.indexOf('\n') + 1);
      const [, kind, length, labels = ''] =
        /^([a-z]+) (0|[1-9]\d{0,9})((?: [!-~]+)*)\n$/.exec(line.toString('latin1')) ?? [];
      if (kind === undefined)
        throw new Malformed(`It is changed or cut short: no frame begins at byte ${at}.`);
      const place = { offset: at + line.length, length: Number(length) };
      const fits = place.offset + place.length < this.size && place.length <= FRAME_BYTES;
      const body = fits ? await this.read({ ...place, length: place.length + 1 }) : undefined;
      if (body?.at(-1) !== 10)
        throw new Malformed(
          `It is changed or cut short: the ${kind} at byte ${at} does not have its length.`,
        );
      yield { kind, labels: labels.split(' ').slice(1), data: body.subarray(0, -1), place, line };
      at = place.offset + place.length + 1;
    }
  }

  /**
   * Reads it all, and shows each frame of the content to `visit`. `faults` is empty only if every byte is as the
   * manifest's signer wrote it.
   */
  async verify(
    visit: (frame: FoundFrame) => void = () => undefined,
  ): Promise<{ manifest: Manifest<Kind>; faults: string[] }> {
    const content = createHash('sha256').update(firstLine(this.kind));
    const seal: FoundFrame[] = [];
    for await (const frame of this.frames()) {
      if (seal.length === 0 && frame.kind !== 'manifest') {
        content.update(frame.line).update(frame.data).update('\n');
        visit(frame);
      } else if (seal.push(frame) > 2) throw new Malformed('Something has been added after its signature.');
    }
    const [signed, signature] = seal;
    if (!signed || signature?.kind !== 'signature' || seal.some(({ labels }) => labels.length > 0))
      throw new Malformed('It is changed or cut short: it does not end with a manifest and a signature.');
    const manifest = this.parse(signed.data);
    const faults = [
      !isSignedBy(manifest.signer, signed.data, Buffer.from(signature.data).toString('latin1')) &&
        'Its signature does not fit its manifest.',
      content.digest('hex') !== manifest.content && 'Its content has changed since it was signed.',
    ];
    return { manifest, faults: faults.filter((fault) => fault !== false) };
  }

  private parse(data: Uint8Array): Manifest<Kind> {
    try {
      return MANIFESTS[this.kind].parse(JSON.parse(new TextDecoder().decode(data))) as Manifest<Kind>;
    } catch {
      throw new Malformed('Its manifest is damaged.');
    }
  }
}

/** The manifest of a file that is whole and as it was signed. Throws `Malformed` for any other. */
export async function intactManifest<Kind extends ArchiveKind>(
  file: ArchiveFile<Kind>,
): Promise<Manifest<Kind>> {
  const { manifest, faults } = await file.verify();
  if (faults.length > 0) throw new Malformed(faults.join(' '));
  return manifest;
}
