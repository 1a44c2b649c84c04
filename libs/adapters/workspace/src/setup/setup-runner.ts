import { once } from 'node:events';
import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { WorkspaceError, type CommandResult } from '#core';
import { FolderCache, type Cached } from '../disk/folder-cache.js';
import type { ProcessFolder } from '../disk/process-folder.js';
import { removeFolder } from '../disk/remove-folder.js';
import type { Settings } from '../disk/run-program.js';
import type { WorkingCopy } from '../files/working-copy.js';
import { ownerRegistries } from '../registries/owner-registries.js';
import { SetupRelay } from '../registries/setup-relay.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { StoredPath } from '../snapshots/stored-path.js';
import { clearAccessTimes, declaredInputs, observedInputs, type Versions } from './setup-inputs.js';
import { SetupFolder } from './setup-folder.js';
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
  made?: { folder: SetupFolder; read: StoredPath[]; inputs: string };
  /** Set while a workspace makes or copies it. */
  busy?: Promise<unknown>;

  async remove(): Promise<void> {
    const { made } = this;
    this.made = this.bytes = undefined;
    await made?.folder.release();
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

  constructor(
    private readonly disk: ProcessFolder,
    private readonly env: Settings,
  ) {}

  forget(ownerId: string): Promise<void> {
    return this.results.forget((key) => (JSON.parse(key) as unknown[])[0] === ownerId);
  }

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
    const { folder } = result.made;
    try {
      await copyMissing(path.join(folder.path, 'files'), job.copy.root);
      await copyMissing(path.join(folder.path, 'home'), job.copy.folders.home);
    } finally {
      await job.copy.noteSetup();
    }
    job.copy.shared = folder.share();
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
      const arranged = await SetupFolder.arrange(folder, versions.keys(), job.sandbox);
      result.bytes = arranged.bytes;
      result.made = { folder: arranged, read, inputs: observedInputs(read, versions) };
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
    const registries = await ownerRegistries(this.env);
    const relay = registries && new SetupRelay(registries, folders, versions.keys());
    await copyTree(folders.files, duplicate);
    clearAccessTimes(duplicate, versions.keys());
    await rename(folders.files, original);
    try {
      await rename(duplicate, folders.files);
      const network = { allowedHosts, internet: true };
      const timeoutMs = SETUP_MINUTES * 60_000;
      const result = await job.sandbox.run({ command, folders, network, relay, timeoutMs, signal });
      return { ...result, output: result.output + ((await relay?.finish()) ?? '') };
    } finally {
      await rename(folders.files, duplicate).finally(() => rename(original, folders.files));
      await rename(folders.home, path.join(folder, 'home'));
      await mkdir(folders.home);
    }
  }
}
