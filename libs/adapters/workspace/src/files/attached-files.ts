import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isScript, type Attachment } from '#core';
import type { CommandView } from './command-view.js';

/** It also ignores itself, so that nothing in the folder enters a snapshot. */
function ignoreFileIn(folder: string): Attachment {
  return { path: `${folder}/.gitignore`, version: '', read: () => Promise.resolve(Buffer.from('*\n')) };
}

/** Keeps a working copy's attachments in step with their list. They never replace a file of the work. */
export class AttachedFiles {
  /** The version of each that is on disk, by its path. */
  private readonly placed = new Map<string, string>();

  constructor(private readonly list: () => Promise<Attachment[]>) {}

  async place(view: CommandView): Promise<void> {
    const files = await this.list();
    const folders = new Set(files.map((file) => file.path.split('/', 1).join()));
    const wanted = new Map([...[...folders].map(ignoreFileIn), ...files].map((file) => [file.path, file]));
    await this.remove(view, (file, version) => wanted.get(file)?.version !== version);
    for (const file of wanted.values().filter((one) => !this.placed.has(one.path))) {
      const place = await this.directly(view, file.path);
      if (!place || place.stats) continue;
      const content = await file.read();
      await view.makeWritable(place);
      await writeFile(path.join(place.root, place.file), content, {
        mode: isScript(content) ? 0o755 : 0o644,
      });
      this.placed.set(file.path, file.version);
    }
  }

  async remove(
    view: CommandView,
    which: (file: string, version: string) => boolean = () => true,
  ): Promise<void> {
    for (const [file, version] of this.placed) {
      if (!which(file, version)) continue;
      const place = await this.directly(view, file);
      if (place?.stats?.isFile()) await rm(path.join(place.root, place.file));
      this.placed.delete(file);
    }
  }

  /** Undefined where the work has put a link or a file in the way. */
  private async directly(view: CommandView, file: string) {
    const place = await view.find(file).catch(() => undefined);
    return place?.file === file ? place : undefined;
  }
}
