import { lstatSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { WorkspaceError, type CommandOptions, type CommandResult, type Workspace } from '#core';
import type { Environment, SnapshotId } from '#domain';
import type { FolderCache } from './disk/folder-cache.js';
import { removeFolder, type ProcessFolder } from './disk/process-folder.js';
import type { Settings } from './disk/run-program.js';
import { explainingErrors, resolvePath } from './files/resolve-path.js';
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
  ) {}

  readFile(given: string): Promise<Uint8Array> {
    return this.atPath(given, (copy, file) => {
      const stats = lstatSync(path.join(copy.root, file));
      checkRegularFile(given, stats);
      checkFileSize(given, stats.size, 'Read a part of it with a command.');
      return readFile(path.join(copy.root, file));
    });
  }

  writeFile(given: string, content: string | Uint8Array): Promise<void> {
    return this.atPath(given, async (copy, file) => {
      if (isReserved(file) || given.endsWith('/')) {
        const problem = isReserved(file) ? 'is under .git, which is never saved' : 'names a folder';
        throw new WorkspaceError('path', `${JSON.stringify(given)} ${problem}.`);
      }
      checkFileSize(given, Buffer.byteLength(content));
      const target = path.join(copy.root, file);
      const stats = lstatSync(target, { throwIfNoEntry: false });
      if (stats) checkRegularFile(given, stats);
      await mkdir(path.dirname(target), { recursive: true });
      await writeFile(target, content);
      copy.noteWrite(toStored(file));
    });
  }

  listFiles(folder: string): Promise<string[]> {
    return this.atPath(folder, async (copy, resolved) => {
      lstatSync(path.join(copy.root, resolved));
      const below = toStored(resolved);
      return [...(await copy.list()).keys()]
        .filter((file) => isWithin(file, below))
        .sort()
        .map(toText);
    });
  }

  async search(query: Parameters<Workspace['search']>[0]): Promise<string[]> {
    return this.withCopy(async (copy) => {
      const { resolved, files } = await explainingErrors(query.path, async () => {
        const resolved = resolvePath(copy.root, query.path);
        if (lstatSync(path.join(copy.root, resolved)).isFile()) return { resolved, files: [resolved] };
        const below = toStored(resolved);
        const listed = [...(await copy.list())].filter(([file, is]) => is.isFile() && isWithin(file, below));
        // A name that is not UTF-8 cannot be an argument, and its nearest spelling might be a link.
        const names = listed.map(([file]) => file).filter((file) => toStored(toText(file)) === file);
        return { resolved, files: names.sort().map(toText) };
      });
      return searchFiles(copy.root, files, { ...query, path: resolved }, this.services.env);
    });
  }

  run(command: string, { timeoutMs, signal: given }: CommandOptions): Promise<CommandResult> {
    const signal = AbortSignal.any([given, this.closing.signal]);
    const { setup, allowedHosts } = this.environment;
    return this.withCopy(async (copy) => {
      const sandbox = await this.services.sandbox();
      if (setup && !this.isSetUp) {
        const job = { ownerId: this.ownerId, command: setup, allowedHosts, copy, sandbox, signal };
        this.isSetUp = await this.services.setups.prepare(job);
        if (!this.isSetUp) return KILLED;
      }
      const network = { allowedHosts, internet: false };
      return copy.duringCommand(() =>
        sandbox.run({ command, folders: copy.folders, network, timeoutMs, signal }),
      );
    });
  }

  snapshot(keep: readonly string[] = []): Promise<SnapshotId> {
    return this.whileOpen(async () => {
      const { copy } = this;
      if (!copy) return this.opened;
      const kept = await Promise.all(
        keep.map((given) => explainingErrors(given, () => toStored(resolvePath(copy.root, given)))),
      );
      await this.services.stores.use(this.ownerId, (store) => copy.save(store, kept));
      return copy.snapshot;
    });
  }

  touchedFiles(): Promise<string[]> {
    return this.whileOpen(() => [...(this.copy?.touched ?? [])].sort().map(toText));
  }

  close(): Promise<void> {
    this.closing.abort(new Error('The workspace is closed.'));
    return this.inTurn(async () => {
      if (this.copy) await removeFolder(this.copy.folder);
      this.copy = undefined;
      this.services.closed(this);
    });
  }

  private whileOpen<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    return this.inTurn(() => {
      this.closing.signal.throwIfAborted();
      return work();
    });
  }

  private withCopy<Result>(work: (copy: WorkingCopy) => Promise<Result>): Promise<Result> {
    return this.whileOpen(async () => work((this.copy ??= await this.checkOut())));
  }

  private atPath<Result>(given: string, work: (copy: WorkingCopy, file: string) => Promise<Result>) {
    return this.withCopy((copy) => explainingErrors(given, () => work(copy, resolvePath(copy.root, given))));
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
