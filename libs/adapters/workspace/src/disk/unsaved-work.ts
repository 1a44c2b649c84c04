import { lstat, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Logger } from '#core';
import { removeFolder } from './remove-folder.js';

const KEPT_DAYS = 30;
const NOTE = 'WHY-KEPT.txt';
const PREFIX = 'kept-';

const openingOf = (ownerId: string): string => `The folder "files" is a workspace of ${ownerId}.`;

/** Stands between clean-up and the files of a workspace whose last snapshot failed. */
export class UnsavedWork {
  /** By workspace folder. A note on disk outlives this process, but a full disk may not take one. */
  private readonly notes = new Map<string, string>();

  constructor(
    private readonly root: string,
    private readonly logger?: Pick<Logger, 'warn'>,
  ) {}

  /** From a failure of `save` until its next success, the workspace in `folder` counts as unsaved. */
  async watch(folder: string, ownerId: string, save: () => Promise<void>): Promise<void> {
    try {
      await save();
    } catch (error) {
      const note =
        `${openingOf(ownerId)} It is kept for ${KEPT_DAYS} days, because ` +
        `its changes could not be saved at ${new Date().toISOString()}:\n\n${String(error).trim()}\n`;
      this.notes.set(folder, note);
      await writeFile(path.join(folder, NOTE), note).catch(() => undefined);
      throw error;
    }
    if (this.notes.delete(folder)) await rm(path.join(folder, NOTE), { force: true });
  }

  /** Moves a workspace's files aside if they are unsaved. Where this fails, `folder` must not be removed. */
  async keep(folder: string): Promise<void> {
    const onDisk = path.join(folder, NOTE);
    const note = this.notes.get(folder) ?? (await readFile(onDisk, 'utf8').catch(() => undefined));
    if (note === undefined || !(await readdir(folder)).includes('files')) return;
    let kept: string;
    try {
      kept = await mkdtemp(path.join(this.root, PREFIX));
      await rename(path.join(folder, 'files'), path.join(kept, 'files'));
    } catch (cause) {
      throw new Error(`${folder} is left where it is, since it cannot be moved. ${note}`, { cause });
    }
    this.notes.delete(folder);
    await writeFile(path.join(kept, NOTE), note).catch(() => undefined);
    this.logger?.warn({ folder: kept, why: note }, 'Files that could not be saved are kept');
  }

  async keepAllIn(processFolder: string): Promise<void> {
    const names = await readdir(processFolder).catch(() => []);
    for (const name of names) await this.keep(path.join(processFolder, name));
  }

  async forget(ownerId: string): Promise<void> {
    for (const name of await readdir(this.root).catch(() => [])) {
      if (!name.startsWith(PREFIX)) continue;
      const note = await readFile(path.join(this.root, name, NOTE), 'utf8').catch(() => '');
      if (note.startsWith(openingOf(ownerId))) await removeFolder(path.join(this.root, name));
    }
  }

  async removeExpired(): Promise<void> {
    for (const name of await readdir(this.root)) {
      if (!name.startsWith(PREFIX)) continue;
      const folder = path.join(this.root, name);
      if (Date.now() - (await lstat(folder)).mtimeMs > KEPT_DAYS * 86_400_000) await removeFolder(folder);
    }
  }
}
