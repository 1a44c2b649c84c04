import { WorkspaceError } from '#core';
import { toText, type StoredPath } from './stored-path.js';

const MIB = 1024 * 1024;
const MAX_FILE_BYTES = 100 * MIB;
const MAX_SNAPSHOT_BYTES = 500 * MIB;
const MAX_SNAPSHOT_FILES = 100_000;

const mib = (bytes: number) => `${Math.ceil(bytes / MIB)} MiB`;

export function checkFileSize(name: string, bytes: number, advice = ''): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const problem = `${name} is ${mib(bytes)}, and the limit for one file is ${mib(MAX_FILE_BYTES)}.`;
  throw new WorkspaceError('tooLarge', `${problem} ${advice}`.trim());
}

/** Adds up the files of one snapshot, and refuses the one that passes a limit. */
export class SizeTally {
  private files = 0;
  private bytes = 0;

  constructor(private readonly advice: string) {}

  add(path: StoredPath, bytes: number): void {
    if (bytes > MAX_FILE_BYTES) checkFileSize(toText(path), bytes, this.advice);
    this.files++;
    this.bytes += bytes;
    if (this.files <= MAX_SNAPSHOT_FILES && this.bytes <= MAX_SNAPSHOT_BYTES) return;
    const limit = this.files > MAX_SNAPSHOT_FILES ? `${MAX_SNAPSHOT_FILES} files` : mib(MAX_SNAPSHOT_BYTES);
    throw new WorkspaceError(
      'tooLarge',
      `A workspace may hold ${limit}, and ${toText(path)} takes it past that. ${this.advice}`,
    );
  }
}
