import pLimit from 'p-limit';
import { WorkspaceError, type Blobs } from '#core';
import { EMPTY_SNAPSHOT, type SnapshotId } from '#domain';
import type { Cached } from '../disk/folder-cache.js';
import type { ProcessFolder } from '../disk/process-folder.js';
import { removeFolder } from '../disk/remove-folder.js';
import type { Settings } from '../disk/run-program.js';
import { createBareRepository, type Git } from './bare-repository.js';
import { decodeSnapshot, encodeSnapshot, type SnapshotBlob } from './snapshot-blob.js';
import type { StoredPath } from './stored-path.js';

export const MODE = { file: '100644', executable: '100755', link: '120000' } as const;

export type Change =
  | { path: StoredPath; mode: string; content: Uint8Array }
  | { path: StoredPath; copyOf: StoredPath }
  | { path: StoredPath; deleted: true };

/** A snapshot whose objects are in the local repository. */
export interface Revision {
  id: SnapshotId;
  /** For the empty snapshot, git's empty tree. */
  commit: string;
  /** Serves as the commit's time: it keeps git's history walks in order, and commits reproducible. */
  depth: number;
}

const EMPTY: Revision = { id: EMPTY_SNAPSHOT, commit: '4b825dc642cb6eb9a060e54bf8d69288fbee4904', depth: 0 };

export const depthAfter = (parents: Revision[]) => 1 + Math.max(0, ...parents.map(({ depth }) => depth));

export const signature = (depth: number) => `Musterlog <> ${depth} +0000`;

export async function fetchSnapshot(blobs: Blobs, ownerId: string, id: SnapshotId) {
  const blob = /^[0-9a-f]{64}$/.test(id) ? await blobs.get(ownerId, id) : undefined;
  return blob && decodeSnapshot(blob);
}

const quote = (path: StoredPath) =>
  `"${path.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;

async function* fastImportStream(parent: Revision, changes: AsyncIterable<Change> | Iterable<Change>) {
  yield `commit refs/new\nmark :1\ncommitter ${signature(depthAfter([parent]))}\ndata 0\n`;
  if (parent !== EMPTY) yield `from ${parent.commit}\n`;
  for await (const change of changes) {
    if ('deleted' in change) yield `D ${quote(change.path)}\n`;
    else if ('copyOf' in change) yield `C ${quote(change.copyOf)} ${quote(change.path)}\n`;
    else {
      yield `M ${change.mode} inline ${quote(change.path)}\ndata ${change.content.length}\n`;
      yield change.content;
      yield '\n';
    }
  }
  // The reset keeps the ref from being written: nothing here is ever collected, so nothing needs one.
  yield '\nget-mark :1\nreset refs/new\n\ndone\n';
}

/** One owner's snapshots: a local git repository that is filled from blobs on demand. */
export class SnapshotStore implements Cached {
  bytes: number | undefined;
  private readonly revisions = new Map([[EMPTY_SNAPSHOT, EMPTY]]);
  /** Two writers of the same pack would collide on its name. */
  private readonly oneWriter = pLimit(1);
  private repository?: Promise<{ folder: string; git: Git }>;

  constructor(
    private readonly ownerId: string,
    private readonly context: { blobs: Blobs; env: Settings; disk: ProcessFolder },
  ) {}

  readonly git: Git = async (args, options) => {
    this.repository ??= this.context.disk
      .make('git')
      .then(async (folder) => {
        const git = await createBareRepository(folder, this.context.env).catch(async (error: unknown) => {
          await removeFolder(folder);
          throw error;
        });
        return { folder, git };
      })
      .catch((error: unknown) => {
        this.repository = undefined;
        throw error;
      });
    return (await this.repository).git(args, options);
  };

  async load(id: SnapshotId): Promise<Revision> {
    return this.revisions.get(id) ?? this.oneWriter(() => this.download(id));
  }

  /** Stores a child of `parent`, and resolves once it is durable. */
  async commit(parent: Revision, changes: AsyncIterable<Change> | Iterable<Change>): Promise<SnapshotId> {
    const input = fastImportStream(parent, changes);
    const { stdout } = await this.oneWriter(() => this.git(['fast-import', '--quiet', '--done'], { input }));
    return this.publish(stdout.toString().trim(), parent === EMPTY ? [] : [parent]);
  }

  /** Uploads what a local commit adds to its parents. */
  async publish(commit: string, parents: Revision[]): Promise<SnapshotId> {
    const { stdout: pack } = await this.git(
      ['pack-objects', '--revs', '--thin', '--delta-base-offset', '--stdout', '--quiet'],
      { input: [commit, ...parents.map((parent) => `^${parent.commit}`), ''].join('\n') },
    );
    const blob = { commit, parents: parents.map(({ id }) => id), pack };
    const id = await this.context.blobs.put(this.ownerId, encodeSnapshot(blob));
    return this.remember(id, blob, parents).id;
  }

  async remove(): Promise<void> {
    if (this.repository) await removeFolder((await this.repository).folder);
  }

  private async download(id: SnapshotId): Promise<Revision> {
    const known = this.revisions.get(id);
    if (known) return known;
    const blob = await fetchSnapshot(this.context.blobs, this.ownerId, id);
    if (!blob) throw new WorkspaceError('notFound', `There is no snapshot ${id}.`);
    const parents: Revision[] = [];
    for (const parent of blob.parents) parents.push(await this.download(parent));
    await this.git(['index-pack', '--stdin', '--fix-thin'], { input: blob.pack });
    return this.remember(id, blob, parents);
  }

  private remember(id: SnapshotId, { commit, pack }: SnapshotBlob, parents: Revision[]): Revision {
    const revision = { id, commit, depth: depthAfter(parents) };
    this.revisions.set(id, revision);
    this.bytes = (this.bytes ?? 0) + pack.length;
    return revision;
  }
}
