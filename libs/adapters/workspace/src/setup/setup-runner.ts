import { once } from 'node:events';
import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { WorkspaceError, type CommandResult } from '#core';
import { FolderCache, type Cached } from '../disk/folder-cache.js';
import { removeFolder, type ProcessFolder } from '../disk/process-folder.js';
import { walkFiles } from '../files/walk-files.js';
import type { WorkingCopy } from '../files/working-copy.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { StoredPath } from '../snapshots/stored-path.js';
import { clearAccessTimes, declaredInputs, observedInputs, type Versions } from './setup-inputs.js';
import { copyMissing, copyTree, keepAdditions } from './setup-results.js';

const SETUP_MINUTES = 15;
const IDLE_RESULTS = { items: 16, bytes: 4 * 1024 ** 3 };

interface SetupJob {
  ownerId: string;
  command: string;
  allowedHosts: string[];
  copy: WorkingCopy;
  sandbox: Sandbox;
  signal: AbortSignal;
}

/** What one run of a setup added to the workspace and to the home folder. */
class SetupResult implements Cached {
  bytes: number | undefined;
  made?: { folder: string; read: StoredPath[]; inputs: string };
  /** Set while a workspace makes or copies it. */
  busy?: Promise<unknown>;

  async remove(): Promise<void> {
    const { made } = this;
    this.made = this.bytes = undefined;
    if (made) await removeFolder(made.folder);
  }
}

function failure(command: string, { exitCode, timedOut, output }: CommandResult): WorkspaceError {
  const how = timedOut
    ? `ran for over ${SETUP_MINUTES} minutes`
    : `failed with exit code ${String(exitCode)}`;
  return new WorkspaceError(
    'setupFailed',
    `The mission's setup command (${command}) ${how}, so no command was run. Its output:\n${output}`,
  );
}

/** Gives workspaces the results of their mission's setup command, running it only when it must. */
export class SetupRunner {
  private readonly results = new FolderCache(IDLE_RESULTS, () => new SetupResult());

  constructor(private readonly disk: ProcessFolder) {}

  /** For a copy in which no command has run. False if the signal stopped it. */
  async prepare(job: SetupJob): Promise<boolean> {
    const { ownerId, command, copy, sandbox, signal } = job;
    const versions = await copy.versions();
    // Results hold absolute paths (a Python venv does), so they fit only where the paths are the same.
    const place = sandbox.hasFixedPaths ? '' : copy.root;
    const key = JSON.stringify([ownerId, command, place, declaredInputs(command, versions)]);
    return this.results.use(key, async (result) => {
      while (result.busy && !signal.aborted) await Promise.race([result.busy, once(signal, 'abort')]);
      if (signal.aborted) return false;
      const supplied = this.supply(job, versions, result).finally(() => (result.busy = undefined));
      result.busy = supplied.catch(() => undefined);
      return supplied;
    });
  }

  private async supply(job: SetupJob, versions: Versions, result: SetupResult): Promise<boolean> {
    if (!result.made || result.made.inputs !== observedInputs(result.made.read, versions)) {
      await result.remove();
      await this.make(job, versions, result);
    }
    if (!result.made) return false;
    try {
      await copyMissing(path.join(result.made.folder, 'files'), job.copy.root);
      await copyMissing(path.join(result.made.folder, 'home'), job.copy.folders.home);
    } finally {
      await job.copy.noteSetup();
    }
    if (!job.sandbox.hasFixedPaths) await result.remove();
    return true;
  }

  private async make(job: SetupJob, versions: Versions, result: SetupResult): Promise<void> {
    const folder = await this.disk.make('setup');
    try {
      const outcome = await this.runOnDuplicate(job, versions, folder);
      if (job.signal.aborted) return;
      if (outcome.exitCode !== 0) throw failure(job.command, outcome);
      const read = await keepAdditions(path.join(folder, 'files'), versions);
      const files = await walkFiles(folder, new Set(['']), []);
      result.bytes = files.values().reduce((sum, { size }) => sum + Number(size), 0);
      result.made = { folder, read, inputs: observedInputs(read, versions) };
    } finally {
      if (!result.made) await removeFolder(folder);
    }
  }

  /** A duplicate stands in at the workspace's own path, and ends up in `folder` with the home it used. */
  private async runOnDuplicate(job: SetupJob, versions: Versions, folder: string): Promise<CommandResult> {
    const { command, allowedHosts, signal } = job;
    const { folders } = job.copy;
    const original = path.join(folders.scratch, 'original');
    const duplicate = path.join(folder, 'files');
    await copyTree(folders.files, duplicate);
    clearAccessTimes(duplicate, versions.keys());
    await rename(folders.files, original);
    try {
      await rename(duplicate, folders.files);
      const network = { allowedHosts, internet: true };
      return await job.sandbox.run({ command, folders, network, timeoutMs: SETUP_MINUTES * 60_000, signal });
    } finally {
      await rename(folders.files, duplicate).finally(() => rename(original, folders.files));
      await rename(folders.home, path.join(folder, 'home'));
      await mkdir(folders.home);
    }
  }
}
