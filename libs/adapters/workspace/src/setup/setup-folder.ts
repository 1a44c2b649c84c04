import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { removeFolder } from '../disk/remove-folder.js';
import { walkFiles } from '../files/walk-files.js';
import type { Layers, Sandbox } from '../sandbox/sandbox.js';
import { foldersOf, onDisk, toText, type StoredPath } from '../snapshots/stored-path.js';

/** Anything smaller is copied in a moment, and a copy is simpler than a layer. */
const LARGE = { files: 500, bytes: 16 * 1024 * 1024 };

/** One workspace's hold on the large results of a setup. */
export interface SharedSetup {
  layers: Layers;
  /** What `layers.files` holds, such as `node_modules`. */
  paths: string[];
  release(): Promise<void>;
}

/** The size of each outermost thing that the setup added below `root`. */
async function measure(root: string, givenFolders: ReadonlySet<StoredPath>) {
  const sizes = new Map<StoredPath, { files: number; bytes: number }>();
  for (const [file, stats] of await walkFiles(root, new Set(['']), [])) {
    let end = file.indexOf('/');
    while (end > 0 && givenFolders.has(file.slice(0, end))) end = file.indexOf('/', end + 1);
    const added = end > 0 ? file.slice(0, end) : file;
    const { files, bytes } = sizes.get(added) ?? { files: 0, bytes: 0 };
    sizes.set(added, { files: files + 1, bytes: bytes + Number(stats.size) });
  }
  return [...sizes];
}

/**
 * A setup's results on disk. `files` and `home` are for copying, and `layers` is for sharing. It lasts
 * until the cache and every workspace have released it.
 */
export class SetupFolder {
  bytes = 0;
  private holders = 1;
  private readonly layers: Layers = {};
  private readonly paths: string[] = [];

  private constructor(readonly path: string) {}

  /** Moves what is large into layers, where the sandbox can show them. */
  static async arrange(at: string, given: Iterable<StoredPath>, sandbox: Sandbox): Promise<SetupFolder> {
    const folder = new SetupFolder(at);
    for (const part of ['files', 'home'] as const) {
      const [root, layer] = [path.join(at, part), path.join(at, 'layers', part)];
      for (const [added, { files, bytes }] of await measure(root, foldersOf(part === 'files' ? given : []))) {
        folder.bytes += bytes;
        if ((files < LARGE.files && bytes < LARGE.bytes) || !(await sandbox.canLayer())) continue;
        await mkdir(onDisk(layer, path.dirname(added)), { recursive: true });
        // A folder that the setup made read-only cannot be moved, and so is copied like a small one.
        const moved = await rename(onDisk(root, added), onDisk(layer, added)).then(
          () => true,
          () => false,
        );
        if (!moved) continue;
        folder.layers[part] = layer;
        if (part === 'files') folder.paths.push(toText(added));
      }
    }
    return folder;
  }

  share(): SharedSetup | undefined {
    if (!this.layers.files && !this.layers.home) return undefined;
    this.holders++;
    return { layers: this.layers, paths: this.paths, release: () => this.release() };
  }

  async release(): Promise<void> {
    if (--this.holders === 0) await removeFolder(this.path);
  }
}
