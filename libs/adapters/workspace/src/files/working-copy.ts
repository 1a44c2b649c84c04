import { createHash } from 'node:crypto';
import { lstatSync, type BigIntStats } from 'node:fs';
import { chmod, mkdir, readFile, readlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { EMPTY_SNAPSHOT, type SnapshotId } from '#domain';
import type { Folders } from '../sandbox/sandbox.js';
import type { SharedSetup } from '../setup/setup-folder.js';
import { SizeTally } from '../snapshots/size-limits.js';
import { MODE, type Change, type SnapshotStore } from '../snapshots/snapshot-store.js';
import { isWithin, onDisk, toText, type StoredPath } from '../snapshots/stored-path.js';
import { explainingErrors } from './resolve-path.js';
import { statOf, walkFiles } from './walk-files.js';

interface StoredFile {
  mode: string;
  object: string;
  size: number;
}

const ADVICE =
  'Nothing was saved, and your files are still there. Delete what is too large, or add it to .gitignore if it is new.';

/** No program can set a file's ctime back, so an equal stamp means an untouched file. */
const stampOf = (stats: BigIntStats) => `${stats.ino}:${stats.ctimeNs}:${stats.size}:${stats.mode}`;

/** A snapshot's files on disk, and what has happened to them since. Calls must not overlap. */
export class WorkingCopy {
  readonly folders: Folders;
  /** Files of the opened snapshot that were written, replaced or removed. */
  readonly touched = new Set<StoredPath>();
  /** Large results of the setup, which commands see but which are not in `folders`. */
  shared?: SharedSetup;
  private stored = new Map<StoredPath, StoredFile>();
  /** A file that still has its stamp is no change. Those that are here but not stored came from setup. */
  private readonly stamps = new Map<StoredPath, string>();
  private untouched = new Map<StoredPath, string>();
  /** Since the last snapshot: files written through the port, and whether anything else may differ. */
  private readonly written = new Set<StoredPath>();
  private needsWalk = false;
  private listing?: Map<StoredPath, BigIntStats>;

  constructor(
    readonly folder: string,
    public snapshot: SnapshotId,
  ) {
    const inside = (name: string) => path.join(folder, name);
    this.folders = { files: inside('files'), home: inside('home'), temp: inside('temp'), scratch: folder };
  }

  get root(): string {
    return this.folders.files;
  }

  async checkOut(store: SnapshotStore): Promise<void> {
    await Promise.all([this.root, this.folders.home, this.folders.temp].map((folder) => mkdir(folder)));
    if (this.snapshot === EMPTY_SNAPSHOT) return;
    const { commit } = await store.load(this.snapshot);
    const { stdout } = await store.git(['ls-tree', '-r', '-z', '--long', commit]);
    const env = { GIT_WORK_TREE: this.root, GIT_INDEX_FILE: path.join(this.folder, 'index') };
    await store.git(['read-tree', '--reset', '-u', commit], { env });
    const records = stdout.toString('latin1').matchAll(/(\d+) blob (\w+) +(\d+)\t([^\0]+)\0/g);
    for (const [, mode = '', object = '', size, file = ''] of records) {
      this.stored.set(file, { mode, object, size: Number(size) });
      this.stamps.set(file, stampOf(statOf(this.root, file)));
    }
    this.untouched = new Map(this.stamps);
  }

  /** The files that are tracked, were written, or are not ignored. */
  async list(): Promise<Map<StoredPath, BigIntStats>> {
    return (this.listing ??= await this.walk([]));
  }

  noteWrite(file: StoredPath): void {
    this.written.add(file);
    this.stamps.delete(file);
    if (this.untouched.delete(file)) this.touched.add(file);
    this.listing = undefined;
    this.needsWalk ||= path.basename(file) === '.gitignore';
  }

  /** Takes every file that is neither stored nor written for the setup's, and so for nobody's work. */
  async noteSetup(): Promise<void> {
    this.listing = undefined;
    for (const [file, stats] of await this.walk([''])) {
      if (!this.stored.has(file) && !this.written.has(file)) this.stamps.set(file, stampOf(stats));
    }
  }

  /** Runs something that may change any file. */
  async duringCommand<Result>(command: () => Promise<Result>): Promise<Result> {
    await this.waitForClockTick();
    try {
      return await command();
    } finally {
      this.listing = undefined;
      this.needsWalk = true;
      // Otherwise one `chmod 0 .` would bar every later command, the one that mends it included.
      await chmod(this.root, 0o755);
      for (const [file, stamp] of this.untouched) {
        if (this.currentStamp(file) === stamp) continue;
        this.untouched.delete(file);
        this.touched.add(file);
      }
    }
  }

  /** What stands for each file's content now. Only true before the first command. */
  async versions(): Promise<Map<StoredPath, string>> {
    const files = new Map(this.stored);
    for (const file of this.written) files.set(file, (await this.read(file, statOf(this.root, file))).file);
    return new Map([...files].map(([file, { mode, object }]) => [file, `${mode}:${object}`]));
  }

  /** A refusal or a failed upload leaves everything as it was, so the next call sees the same changes. */
  async save(store: SnapshotStore, keep: StoredPath[]): Promise<void> {
    const { next, suspects } = await this.survey(keep);
    const tally = new SizeTally(ADVICE);
    for (const [file, { size }] of next) tally.add(file, size);
    for (const [file, { size }] of suspects) tally.add(file, Number(size));

    const deleted = [...this.stored.keys()].filter((file) => !next.has(file) && !suspects.has(file));
    // Deletions go first, because a file may have become a folder, or a folder a file.
    const changes = deleted.map((file): Change => ({ path: file, deleted: true }));
    for (const [name, stats] of suspects) {
      const { file, content } = await this.read(name, stats);
      const before = this.stored.get(name);
      next.set(name, file);
      if (before?.object === file.object && before.mode === file.mode) continue;
      changes.push({ path: name, mode: file.mode, content });
    }
    if (changes.length > 0) this.snapshot = await store.commit(await store.load(this.snapshot), changes);

    this.stored = next;
    for (const file of deleted) this.stamps.delete(file);
    for (const [file, stats] of suspects) this.stamps.set(file, stampOf(stats));
    this.written.clear();
    this.needsWalk = false;
  }

  /** Splits the next snapshot's files into those known to be unchanged, and those that must be read. */
  private async survey(keep: StoredPath[]) {
    const suspects = new Map<StoredPath, BigIntStats>();
    if (!this.needsWalk && keep.length === 0) {
      for (const file of this.written) suspects.set(file, statOf(this.root, file));
      return { next: new Map([...this.stored].filter(([file]) => !suspects.has(file))), suspects };
    }
    const next = new Map<StoredPath, StoredFile>();
    for (const [file, stats] of keep.length > 0 ? await this.walk(keep) : await this.list()) {
      const stored = this.stored.get(file);
      if (this.stamps.get(file) !== stampOf(stats)) suspects.set(file, stats);
      else if (stored) next.set(file, stored);
      else if (keep.some((kept) => isWithin(file, kept))) suspects.set(file, stats);
    }
    return { next, suspects };
  }

  private walk(keep: StoredPath[]) {
    return walkFiles(this.root, new Set(keep), [...this.stored.keys(), ...this.written]);
  }

  private async read(name: StoredPath, stats: BigIntStats) {
    const link = stats.isSymbolicLink();
    const source = onDisk(this.root, name);
    const content = await explainingErrors(toText(name), () =>
      link ? readlink(source, 'buffer') : readFile(source),
    );
    const mode = link ? MODE.link : stats.mode & 0o100n ? MODE.executable : MODE.file;
    const object = createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
    return { file: { mode, object, size: content.length }, content };
  }

  private currentStamp(file: StoredPath): string | undefined {
    try {
      return stampOf(statOf(this.root, file));
    } catch {
      return undefined;
    }
  }

  /** File times are coarse: a write in the same tick as the last one would leave the stamp as it is. */
  private async waitForClockTick(): Promise<void> {
    const marker = path.join(this.folder, 'clock');
    const now = async () => {
      await writeFile(marker, '.');
      return lstatSync(marker, { bigint: true }).ctimeNs;
    };
    const start = await now();
    while ((await now()) === start) await setTimeout(1);
  }
}
