import type { Stats } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { fullDiskIn, WorkspaceError, type CommandOptions, type CommandResult, type Workspace } from '#core';
import type { Environment, SnapshotId } from '#domain';
import type { FolderCache } from './disk/folder-cache.js';
import type { ProcessFolder } from './disk/process-folder.js';
import { removeFolder } from './disk/remove-folder.js';
import type { Settings } from './disk/run-program.js';
import type { AttachedFiles } from './files/attached-files.js';
import { CommandView, type Place } from './files/command-view.js';
import { explainingErrors } from './files/resolve-path.js';
import { searchFiles } from './files/search-files.js';
import { WorkingCopy } from './files/working-copy.js';
import { KILLED, type Sandbox } from './sandbox/sandbox.js';
import type { SetupRunner } from './setup/setup-runner.js';
import { checkFileSize } from './snapshots/size-limits.js';
import type { SnapshotStore } from './snapshots/snapshot-store.js';
import { isReserved, isWithin, toStored, toText } from './snapshots/stored-path.js';

export interface WorkspaceServices {
  env: Settings;
  disk: ProcessFolder;
  stores: FolderCache<SnapshotStore>;
  setups: SetupRunner;
  sandbox(): Promise<Sandbox>;
  closed(workspace: Workspace): void;
  /** May repeat work that met a full disk. */
  withRoom<Result>(work: () => Promise<Result> | Result, signal?: AbortSignal): Promise<Result>;
}

function existing(given: string, { stats }: Place): Stats {
  if (!stats) throw new WorkspaceError('notFound', `${JSON.stringify(given)} does not exist.`);
  return stats;
}

function checkRegularFile(given: string, stats: { isFile(): boolean; isDirectory(): boolean }): void {
  if (stats.isFile()) return;
  const kind = stats.isDirectory() ? 'a folder' : 'a pipe, socket or device';
  throw new WorkspaceError('invalid', `${JSON.stringify(given)} is ${kind}, not a file.`);
}

export class LazyWorkspace implements Workspace {
  /** One call at a time, so no command can swap a path for a link between its check and its use. */
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();
  private copy?: WorkingCopy;
  private isSetUp = false;

  constructor(
    private readonly ownerId: string,
    private readonly opened: SnapshotId,
    private readonly environment: Environment,
    private readonly services: WorkspaceServices,
    private readonly attached?: AttachedFiles,
  ) {}

  readFile(given: string): Promise<Uint8Array> {
    return this.atPath(given, (_copy, place) => {
      const stats = existing(given, place);
      checkRegularFile(given, stats);
      checkFileSize(given, stats.size, 'Read a part of it with a command.');
      return readFile(path.join(place.root, place.file));
    });
  }

  writeFile(given: string, content: string | Uint8Array): Promise<void> {
    return this.atPath(given, async (copy, place) => {
      const { file, stats } = place;
      if (isReserved(file) || given.endsWith('/')) {
        const problem = isReserved(file) ? 'is under .git, which is never saved' : 'names a folder';
        throw new WorkspaceError('path', `${JSON.stringify(given)} ${problem}.`);
      }
      checkFileSize(given, Buffer.byteLength(content));
      if (stats) checkRegularFile(given, stats);
      await this.view(copy).makeWritable(place);
      await writeFile(path.join(copy.root, file), content);
      copy.noteWrite(toStored(file));
    });
  }

  listFiles(folder: string): Promise<string[]> {
    return this.atPath(folder, async (copy, place) => {
      existing(folder, place);
      const below = toStored(place.file);
      return [...(await copy.list()).keys()]
        .filter((file) => isWithin(file, below))
        .sort()
        .map(toText);
    });
  }

  async search(query: Parameters<Workspace['search']>[0]): Promise<string[]> {
    return this.withCopy(async (copy) => {
      const { root, file, files } = await explainingErrors(query.path, async () => {
        const place = await this.find(copy, query.path);
        if (existing(query.path, place).isFile()) return { ...place, files: [place.file] };
        const below = toStored(place.file);
        const listed = [...(await copy.list())].filter(([file, is]) => is.isFile() && isWithin(file, below));
        // A name that is not UTF-8 cannot be an argument, and its nearest spelling might be a link.
        const names = listed.map(([file]) => file).filter((file) => toStored(toText(file)) === file);
        return { root: copy.root, file: place.file, files: names.sort().map(toText) };
      });
      return searchFiles(root, files, { ...query, path: file }, this.services.env);
    });
  }

  run(command: string, { signal: given, ...limits }: CommandOptions): Promise<CommandResult> {
    const signal = AbortSignal.any([given, this.closing.signal]);
    const { setup, allowedHosts } = this.environment;
    return this.withCopy(async (copy) => {
      const sandbox = await this.services.sandbox();
      if (setup && !this.isSetUp) {
        // The setup's results are shared with other workspaces, which may not have these files.
        await this.attached?.remove(this.view(copy));
        const job = { ownerId: this.ownerId, command: setup, allowedHosts, copy, sandbox, signal };
        this.isSetUp = await this.services.setups.prepare(job);
        if (!this.isSetUp) return KILLED;
      }
      await this.attached?.place(this.view(copy));
      const network = { allowedHosts, internet: false };
      const job = { command, folders: copy.folders, layers: copy.shared?.layers, network, ...limits, signal };
      let begun = false;
      return copy
        .duringCommand(() => {
          begun = true;
          return sandbox.run(job);
        })
        .catch((cause: unknown) => {
          // Work that meets a full disk is repeated, which a command that may have run must not be.
          throw begun && fullDiskIn(cause)
            ? new Error('The disk filled during a command.', { cause })
            : cause;
        });
    });
  }

  snapshot(keep: readonly string[] = []): Promise<SnapshotId> {
    return this.whileOpen(async () => {
      const { copy } = this;
      if (!copy) return this.opened;
      const { disk, stores } = this.services;
      const kept: string[] = [];
      for (const given of keep)
        kept.push(await explainingErrors(given, () => this.view(copy).takeOver(given)));
      await disk.unsaved.watch(copy.folder, this.ownerId, () =>
        stores.use(this.ownerId, (store) => copy.save(store, kept.map(toStored))),
      );
      return copy.snapshot;
    });
  }

  touchedFiles(): Promise<string[]> {
    return this.whileOpen(() => [...(this.copy?.touched ?? [])].sort().map(toText));
  }

  close(): Promise<void> {
    this.closing.abort(new Error('The workspace is closed.'));
    return this.inTurn(async () => {
      const { copy } = this;
      if (copy) {
        await this.services.disk.unsaved.keep(copy.folder);
        await removeFolder(copy.folder);
      }
      this.copy = undefined;
      this.services.closed(this);
      await copy?.shared?.release();
    });
  }

  private whileOpen<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    return this.inTurn(() => {
      this.closing.signal.throwIfAborted();
      return this.services.withRoom(work, this.closing.signal);
    });
  }

  private withCopy<Result>(work: (copy: WorkingCopy) => Promise<Result>): Promise<Result> {
    return this.whileOpen(async () => work((this.copy ??= await this.checkOut())));
  }

  private atPath<Result>(given: string, work: (copy: WorkingCopy, place: Place) => Promise<Result>) {
    return this.withCopy((copy) =>
      explainingErrors(given, async () => work(copy, await this.find(copy, given))),
    );
  }

  private async find(copy: WorkingCopy, given: string): Promise<Place> {
    if (/(^|\/)\.\w/.test(given)) await this.attached?.place(this.view(copy));
    return this.view(copy).find(given);
  }

  private view(copy: WorkingCopy): CommandView {
    return new CommandView(copy, () => this.services.sandbox());
  }

  private async checkOut(): Promise<WorkingCopy> {
    const copy = new WorkingCopy(await this.services.disk.make('workspace'), this.opened);
    try {
      await this.services.stores.use(this.ownerId, (store) => copy.checkOut(store));
      return copy;
    } catch (error) {
      await removeFolder(copy.folder);
      throw error;
    }
  }
}
