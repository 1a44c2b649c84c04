import { MissionBlobs, type Bus } from '#core';
import { missionRef, refuse } from '#domain';
import { token, type Head } from './format/manifest.js';
import type { Signer } from './format/signer.js';
import { writeArchive, type Frame } from './format/write-archive.js';

/** The mission as it is now. It may be running. Throws a `Refusal` before the first byte if there is none. */
export async function exportMission(
  { archive, blobs, log }: Pick<Bus, 'archive' | 'blobs' | 'log'>,
  mission: string,
  signer: Signer,
): Promise<AsyncIterable<Uint8Array>> {
  const standing = token.safeParse(mission).success ? await archive.standing(missionRef(mission)) : 'none';
  if (standing === 'none' || (await log.isErased(mission)))
    refuse('notFound', `There is no mission ${mission}.`);
  if (standing === 'open') refuse('conflict', `The mission ${mission} is still being copied.`);
  const heads = new Map<string, Head>();

  async function* frames(): AsyncIterable<Frame> {
    const artefacts = new MissionBlobs(blobs, mission);
    for await (const { commit, hash, data } of archive.read(missionRef(mission))) {
      const { kind, id } = commit.aggregate;
      heads.set(`${kind}/${id}`, { kind, id, version: commit.version, hash });
      artefacts.note(commit);
      const { eventsBlob } = JSON.parse(new TextDecoder().decode(data)) as { eventsBlob?: string };
      if (eventsBlob !== undefined) artefacts.need(eventsBlob);
      yield { kind: 'commit', labels: [], data };
    }
    for await (const { hash, content } of artefacts.contents())
      yield { kind: 'blob', labels: [hash], data: content };
    if (await log.isErased(mission)) throw new Error(`${mission} was erased during its export.`);
  }
  return writeArchive('export', frames(), signer, () => ({ mission, heads: [...heads.values()] }));
}
