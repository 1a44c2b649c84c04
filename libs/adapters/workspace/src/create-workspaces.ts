import {
  onceThereIsRoom,
  type Blobs,
  type Logger,
  type Workspace,
  type Workspaces,
  type EventLog,
} from '#core';
import { EMPTY_SNAPSHOT } from '#domain';
import { FolderCache } from './disk/folder-cache.js';
import { ProcessFolder } from './disk/process-folder.js';
import type { Settings } from './disk/run-program.js';
import { AttachedFiles } from './files/attached-files.js';
import { LazyWorkspace, type WorkspaceServices } from './lazy-workspace.js';
import { chooseSandbox } from './sandbox/choose-sandbox.js';
import type { Sandbox } from './sandbox/sandbox.js';
import { SetupRunner } from './setup/setup-runner.js';
import { changedFiles, fileIn, filesIn, unifiedDiff, wholePatch } from './snapshots/compare-snapshots.js';
import { mergeSnapshots } from './snapshots/merge-snapshots.js';
import { exportArchive, importArchive } from './snapshots/snapshot-archives.js';
import { fetchSnapshot, SnapshotStore } from './snapshots/snapshot-store.js';

const IDLE_REPOSITORIES = { items: 128, bytes: 2 * 1024 ** 3 };

/** `close` ends running commands, and removes all that this instance has on disk but for unsaved work. */
export function createWorkspaces(options: {
  blobs: Blobs;
  env: Settings;
  /** Is warned of files that are kept because they could not be saved. */
  logger?: Pick<Logger, 'warn'>;
  /** Tells it which missions' files it must keep no longer. */
  log?: Pick<EventLog, 'onErased'>;
  /** On a full disk it waits, where it would otherwise fail. An upload never waits. */
  waitsForRoom?: boolean;
}): Workspaces & { close(): Promise<void> } {
  const { blobs, env, logger } = options;
  const disk = new ProcessFolder(env, logger);
  const stores = new FolderCache(
    IDLE_REPOSITORIES,
    (owner) => new SnapshotStore(owner, { blobs, env, disk }),
  );
  const open = new Set<Workspace>();
  let sandbox: Promise<Sandbox> | undefined;
  const withRoom: WorkspaceServices['withRoom'] = async (work, signal) =>
    options.waitsForRoom ? onceThereIsRoom(work, logger, signal) : work();
  const inStore = <Result>(ownerId: string, work: (store: SnapshotStore) => Promise<Result>) =>
    withRoom(() => stores.use(ownerId, work));
  const services: WorkspaceServices = {
    withRoom,
    env,
    disk,
    stores,
    setups: new SetupRunner(disk, env),
    // A failure is not remembered, so that installing what was missing needs no restart.
    sandbox: () =>
      (sandbox ??= chooseSandbox(env, disk).catch((error: unknown) => {
        sandbox = undefined;
        throw error;
      })),
    closed: (workspace) => open.delete(workspace),
  };
  options.log?.onErased((mission) => {
    const removals = [
      stores.forget((owner) => owner === mission),
      services.setups.forget(mission),
      disk.unsaved.forget(mission),
    ];
    Promise.all(removals).catch((error: unknown) =>
      logger?.warn({ err: error, mission }, "Could not remove an erased mission's files"),
    );
  });

  return {
    open(ownerId, snapshot, environment, attachments) {
      const attached = attachments && new AttachedFiles(attachments);
      const workspace = new LazyWorkspace(ownerId, snapshot, environment, services, attached);
      open.add(workspace);
      return workspace;
    },
    async merge(ownerId, snapshots) {
      const [only = EMPTY_SNAPSHOT, second] = new Set(snapshots);
      if (second === undefined) return { snapshot: only, conflicts: [] };
      return inStore(ownerId, (store) => mergeSnapshots(store, snapshots));
    },
    changedFiles: (ownerId, from, to) => inStore(ownerId, (store) => changedFiles(store, from, to)),
    diff: (ownerId, from, to, path, contextLines) =>
      inStore(ownerId, (store) => unifiedDiff(store, from, to, path, contextLines)),
    patch: (ownerId, from, to) => inStore(ownerId, (store) => wholePatch(store, from, to)),
    filesIn: (ownerId, id) => inStore(ownerId, (store) => filesIn(store, id)),
    fileIn: (ownerId, id, path) => inStore(ownerId, (store) => fileIn(store, id, path)),
    has: async (ownerId, id) => id === EMPTY_SNAPSHOT || !!(await fetchSnapshot(blobs, ownerId, id)),
    importArchive: (ownerId, archive) => stores.use(ownerId, (store) => importArchive(store, archive)),
    exportArchive: (ownerId, id) => stores.use(ownerId, (store) => exportArchive(store, disk, id)),
    async close() {
      await Promise.allSettled([...open].map((workspace) => workspace.close()));
      await disk.remove();
    },
  };
}
