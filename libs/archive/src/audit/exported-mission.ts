import { isDeepStrictEqual } from 'node:util';
import { parentsOf, type Blobs, type StoredCommit } from '#core';
import {
  artefactsOf,
  checkFollows,
  type Fault,
  knowledgeRef,
  missionRef,
  sourcesRef,
  threadRef,
  whiteboardRef,
  type AggregateRef,
} from '#domain';
import { decodeCommit } from '#event-log';
import type { ArchiveFile, Place } from '../format/archive-file.js';
import { token, type Head, type Manifest } from '../format/manifest.js';
import { sha256 } from '../format/write-archive.js';

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Readers go by an aggregate's kind, so any other kind would be taken for one of the stack's own. */
function isPartOf(mission: string, aggregate: AggregateRef): boolean {
  const { id } = aggregate;
  const threads = token.safeParse(id).success && id !== mission ? [threadRef(mission, id)] : [];
  const knowledge = knowledgeRef({ kind: 'mission', id: mission });
  const parts = [missionRef(mission), whiteboardRef(mission), sourcesRef(mission), knowledge, ...threads];
  return parts.some((part) => isDeepStrictEqual(part, aggregate));
}

/** The content of an export, with all that is wrong with its bytes, its chains and its artefacts. */
export class ExportedMission {
  /** As far as they can be read. A commit's `sequence` is its position. */
  readonly commits: (StoredCommit & { place: Place })[] = [];
  readonly artefacts = new Map<string, Place>();
  readonly faults: Fault[] = [];
  manifest!: Manifest<'export'>;
  private readonly parents = new Map<string, string[]>();

  readonly blobs: Blobs = {
    get: async (owner, hash) => {
      const place = owner === this.manifest.mission ? this.artefacts.get(hash) : undefined;
      return place && this.file.read(place);
    },
    put: (_owner, content) => Promise.resolve(sha256(content)),
  };

  private constructor(readonly file: ArchiveFile<'export'>) {}

  /** Throws `Malformed` for a file that cannot be taken apart. */
  static async read(file: ArchiveFile<'export'>): Promise<ExportedMission> {
    const exported = new ExportedMission(file);
    const places = await exported.index();
    if (await exported.readChains(places)) exported.checkArtefacts();
    return exported;
  }

  private fault(kind: Fault['kind'], message: string, position?: number): void {
    this.faults.push({ kind, message, position });
  }

  private async index(): Promise<Place[]> {
    const commits: Place[] = [];
    const { manifest, faults } = await this.file.verify(({ kind, labels: [hash = ''], data, place }) => {
      if (kind === 'commit') commits.push(place);
      else if (kind !== 'blob') this.fault('file', `It has a frame of the unknown kind "${kind}".`);
      else if (sha256(data) !== hash) this.fault('artefact', `The artefact ${hash} does not have its hash.`);
      else {
        this.artefacts.set(hash, place);
        this.parents.set(hash, parentsOf(data));
      }
    });
    this.manifest = manifest;
    this.faults.unshift(...faults.map((message): Fault => ({ kind: 'file', message })));
    if (manifest.commits !== commits.length || manifest.blobs !== this.artefacts.size)
      this.fault(
        'file',
        `Its manifest counts ${manifest.commits} commits and ${manifest.blobs} artefacts, and it holds ${commits.length} and ${this.artefacts.size}.`,
      );
    return commits;
  }

  /** Stops at the first commit that is out of line, and then gives false. */
  private async readChains(places: Place[]): Promise<boolean> {
    const { mission } = this.manifest;
    const heads = new Map<string, Head>();
    for (const [index, place] of places.entries()) {
      try {
        const stored = await decodeCommit(await this.file.read(place), index + 1, this.blobs);
        const { kind, id } = stored.commit.aggregate;
        if (!isPartOf(mission, stored.commit.aggregate)) throw new Error(`It is no part of ${mission}.`);
        checkFollows(stored.commit, heads.get(`${kind}/${id}`) ?? { version: 0, hash: null });
        heads.set(`${kind}/${id}`, { kind, id, version: stored.commit.version, hash: stored.hash });
        this.commits.push({ ...stored, place });
      } catch (error) {
        this.fault('log', messageOf(error), index + 1);
        return false;
      }
    }
    const signed = new Map(this.manifest.heads.map((head) => [`${head.kind}/${head.id}`, head]));
    for (const name of new Set([...heads.keys(), ...signed.keys()])) {
      const [found, wanted] = [heads.get(name), signed.get(name)];
      if (found?.hash !== wanted?.hash || found?.version !== wanted?.version)
        this.fault('log', `The last commit of ${name} is not the one that the manifest names.`);
    }
    return true;
  }

  private checkArtefacts(): void {
    const needed = new Map<string, number>();
    const need = (hash: string, position: number): unknown => needed.has(hash) || needed.set(hash, position);
    for (const { commit, sequence } of this.commits) {
      try {
        for (const hash of commit.events.flatMap(artefactsOf)) need(hash, sequence);
      } catch {
        this.fault('log', 'One of its events lacks a field.', sequence);
      }
    }
    for (const [hash, position] of needed) {
      if (!this.artefacts.has(hash)) this.fault('artefact', `The artefact ${hash} is missing.`, position);
      for (const parent of this.parents.get(hash) ?? []) need(parent, position);
    }
  }
}
