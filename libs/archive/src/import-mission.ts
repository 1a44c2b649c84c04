import type { FileHandle } from 'node:fs/promises';
import { adoptCopy, closingCommits, CommitCopier, historyOf, type Bus, type Closing } from '#core';
import { Erased, missionRef, refuse, type Actor } from '#domain';
import { reportOn } from './audit/audit-export.js';
import { ExportedMission } from './audit/exported-mission.js';
import { ArchiveFile, Malformed } from './format/archive-file.js';

export interface ImportRequest {
  actor: Actor;
  /** Where there are any, one of these keys must have signed it. */
  signers: string[];
  unsandboxed: boolean;
}

export interface Imported {
  id: string;
  /** False where the stack held all of it already. */
  imported: boolean;
  signer: string;
}

async function load(bus: Bus, exported: ExportedMission, request: ImportRequest): Promise<Imported> {
  const { archive, blobs, log } = bus;
  const { commits, artefacts, file, manifest } = exported;
  const { mission: id, signer, heads } = manifest;
  const clash = `This stack has the mission ${id} with another history. Import it into another stack.`;
  if (await log.isErased(id)) throw new Erased(id);
  if ((await archive.standing(missionRef(id))) === 'live') {
    const held = new Set((await historyOf(archive, id)).map(({ hash }) => hash));
    return heads.every(({ hash }) => held.has(hash))
      ? { id, imported: false, signer }
      : refuse('conflict', clash);
  }
  const closing: Closing = {
    ...{ actor: request.actor, unsandboxed: request.unsandboxed, commandId: `import-${manifest.content}` },
    origin: { kind: 'import', signer },
    asOf: Date.parse(manifest.createdAt),
  };
  // Whatever is going to fail does so before anything is stored.
  closingCommits(commits, closing);

  for (const place of artefacts.values()) await blobs.put(id, await file.read(place));
  const copier = new CommitCopier(archive, clash);
  for (const { commit, place } of commits) await copier.copy(commit.aggregate, await file.read(place));
  await adoptCopy(bus, id, closing);
  return { id, imported: true, signer };
}

/** Loads an export that passes its audit, byte for byte. It is safe to repeat, also after it was cut short. */
export function importMission(bus: Bus, source: FileHandle, request: ImportRequest): Promise<Imported> {
  const unsound = (why: string): never =>
    refuse('invalid', `The file fails its audit, so nothing was imported. ${why}`);
  return ArchiveFile.with(source, 'export', async (file) => {
    const exported = await ExportedMission.read(file).catch((error: unknown) => {
      if (error instanceof Malformed) unsound(error.message);
      throw error;
    });
    const [fault] = reportOn(exported, request.signers).faults;
    return fault ? unsound(fault.message) : load(bus, exported, request);
  });
}
