import type { Readable } from 'node:stream';
import type { ChangedFile, Environment, SnapshotId } from '#domain';

/**
 * An expected refusal, with a message written for whoever asked, model or person. Any other error is a
 * fault of the machine or of the object store, and the work is tried again.
 */
export class WorkspaceError extends Error {
  constructor(
    readonly code: 'path' | 'notFound' | 'tooLarge' | 'invalid' | 'noSandbox' | 'setupFailed',
    message: string,
  ) {
    super(message);
  }
}

export interface CommandResult {
  /** Null when the command was killed. */
  exitCode: number | null;
  timedOut: boolean;
  /** stdout and stderr as they came. Past the cap, the start and the end, with a line on what was cut. */
  output: string;
}

export interface CommandOptions {
  timeoutMs: number;
  /** Kills the command and everything that it started. */
  signal: AbortSignal;
  /** How much of the output to keep: 24,000 bytes unless given, and at most 4 MiB. */
  maxOutputBytes?: number;
}

/** One thread's private copy of a snapshot. Nothing touches the disk until a method needs it. */
export interface Workspace {
  readFile(path: string): Promise<Uint8Array>;
  /** Creates missing folders. The file is part of later snapshots even where git would ignore it. */
  writeFile(path: string, content: string | Uint8Array): Promise<void>;
  /** The files below a folder that git does not ignore, sorted, relative to the workspace's root. */
  listFiles(folder: string): Promise<string[]>;
  /** Lines that match a regular expression, as `path:line:text`. */
  search(query: { pattern: string; path: string; glob?: string; ignoreCase?: boolean }): Promise<string[]>;
  /** Runs a shell command in the sandbox, after the mission's setup. */
  run(command: string, options: CommandOptions): Promise<CommandResult>;
  /**
   * Stores the files as they are now and resolves once that is durable. With no change it gives the
   * previous id. `keep` names files or folders to include even where git would ignore them.
   */
  snapshot(keep?: readonly string[]): Promise<SnapshotId>;
  /**
   * Files of the opened snapshot that were written, replaced or removed since it was opened, even if
   * they were then put back. What the setup command did does not count.
   */
  touchedFiles(): Promise<string[]>;
  /** Removes the copy. If its last snapshot failed, its files are moved aside for a person instead. */
  close(): Promise<void>;
}

/** A file that a workspace has beside those of its snapshot, in a folder whose name starts with a dot. */
export interface Attachment {
  path: string;
  /** Changes when its content does. */
  version: string;
  read(): Promise<Uint8Array>;
}

export interface Workspaces {
  /** `attachments` is asked whenever a command or a path could meet them. They enter no snapshot. */
  open(
    ownerId: string,
    snapshot: SnapshotId,
    environment: Environment,
    attachments?: () => Promise<Attachment[]>,
  ): Workspace;
  /** A conflict does not fail the merge: the file is kept, with markers where it is text, and is listed. */
  merge(
    ownerId: string,
    snapshots: readonly SnapshotId[],
  ): Promise<{ snapshot: SnapshotId; conflicts: string[] }>;
  changedFiles(ownerId: string, from: SnapshotId, to: SnapshotId): Promise<ChangedFile[]>;
  /** A unified diff, of everything or of one of the changed files, with 3 lines of context unless given. */
  diff(
    ownerId: string,
    from: SnapshotId,
    to: SnapshotId,
    path?: string,
    contextLines?: number,
  ): Promise<string>;
  /** A whole git patch, with binary files, modes and full object ids, and without renames. It is never cut. */
  patch(ownerId: string, from: SnapshotId, to: SnapshotId): Promise<Uint8Array>;
  /** The paths of all of the snapshot's files and links. It needs no checkout. */
  filesIn(ownerId: string, snapshot: SnapshotId): Promise<string[]>;
  /** Undefined where the snapshot has no such file. A link gives its target's name, and is not followed. */
  fileIn(ownerId: string, snapshot: SnapshotId, path: string): Promise<Uint8Array | undefined>;
  has(ownerId: string, snapshot: SnapshotId): Promise<boolean>;
  /** Makes a first snapshot of every file in a tar archive, which may be gzipped. */
  importArchive(ownerId: string, archive: Readable): Promise<SnapshotId>;
  /** A tar archive of exactly the snapshot's files. */
  exportArchive(ownerId: string, snapshot: SnapshotId): Promise<Readable>;
}
