/** Names an immutable version of a workspace: the hash of its blob in the object store. */
export type SnapshotId = string;

/** The workspace with no files. It has no blob, and every mission can open it. */
export const EMPTY_SNAPSHOT: SnapshotId = 'empty';

export interface ChangedFile {
  path: string;
  change: 'added' | 'modified' | 'deleted';
}

/** What a mission's commands need around them. */
export interface Environment {
  /** Prepares ignored files, such as installed dependencies. It may use the network. */
  setup?: string;
  /** Hosts that every other command may reach. */
  allowedHosts: string[];
}
