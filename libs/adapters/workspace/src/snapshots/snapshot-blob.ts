import { WorkspaceError } from '#core';
import type { SnapshotId } from '#domain';

/** The stored form of a snapshot. It must stay readable for ever: docs/workspaces.md defines it. */
export interface SnapshotBlob {
  commit: string;
  /** The snapshots whose objects the pack leaves out. Never the empty one. */
  parents: SnapshotId[];
  pack: Uint8Array;
}

const MAGIC = 'musterlog-snapshot';
const VERSION = '1';

export function encodeSnapshot({ commit, parents, pack }: SnapshotBlob): Uint8Array {
  const lines = [`${MAGIC} ${VERSION}`, `commit ${commit}`, ...parents.map((id) => `parent ${id}`)];
  return Buffer.concat([Buffer.from(`${lines.join('\n')}\n\n`), pack]);
}

/** Undefined for a blob that is something else. */
export function decodeSnapshot(blob: Uint8Array): SnapshotBlob | undefined {
  const bytes = Buffer.from(blob.buffer, blob.byteOffset, blob.byteLength);
  const version = new RegExp(`^${MAGIC} (\\d+)\n`).exec(bytes.toString('latin1', 0, 32))?.[1];
  if (version === undefined) return undefined;
  if (version !== VERSION) {
    throw new WorkspaceError('invalid', `This snapshot has format ${version}. Upgrade Musterlog to read it.`);
  }
  const end = bytes.indexOf('\n\n');
  const header = bytes.toString('latin1', 0, Math.max(end, 0));
  const commit = /^commit ([0-9a-f]{40})$/m.exec(header)?.[1];
  if (!commit) return undefined;
  const parents = header.match(/(?<=^parent )[0-9a-f]{64}$/gm) ?? [];
  return { commit, parents: [...parents], pack: bytes.subarray(end + 2) };
}
