import { Artifact } from '@a2a-js/sdk';
import { mediaTypeOf } from './media-types.js';
import type { Mission } from '#client';
import type { Reader } from './visit.js';

const LISTED_FILES = 200;
/** The official client takes stream events of up to 4 MiB. Other files are given by their addresses. */
const INLINE = { files: 20, bytes: 2 * 2 ** 20 };

async function fileArtifacts(
  id: string,
  snapshot: string,
  { client, url, signal }: Reader,
): Promise<object[]> {
  const changes = await Array.fromAsync(client.missions.changedFiles(id, { signal }));
  const files = changes.filter(({ change }) => change !== 'deleted').slice(0, LISTED_FILES);
  const artifacts: object[] = [];
  let room = INLINE.bytes;
  for (const [index, { path, change }] of files.entries()) {
    const content =
      index < INLINE.files && room > 0
        ? await client.missions.file(id, path, { snapshot, signal })
        : undefined;
    room -= content?.length ?? 0;
    const address = `${url}/missions/${id}/files/${path.split('/').map(encodeURIComponent).join('/')}?snapshot=${snapshot}`;
    const given = content && room >= 0 ? { raw: content.toString('base64') } : { url: address };
    const part = { ...given, filename: path, mediaType: mediaTypeOf(path, content) };
    artifacts.push({ artifactId: `file:${path}`, name: path, parts: [part], metadata: { change } });
  }
  if (files.length === changes.length) return artifacts;
  const patch = {
    url: `${url}/missions/${id}/changes.patch`,
    filename: 'changes.patch',
    mediaType: 'text/x-diff',
  };
  const description = 'Every change, with those that have no artifact of their own, such as deletions.';
  return [...artifacts, { artifactId: 'patch', name: 'patch', description, parts: [patch] }];
}

/** The deliverable, then each file that the mission made or changed. */
export async function artifactsOf({ id, result }: Mission, reader: Reader): Promise<Artifact[]> {
  if (!result) return [];
  const { text, verification, cycle, snapshot } = result;
  const parts = [{ text, mediaType: 'text/markdown' }];
  const deliverable = {
    artifactId: 'deliverable',
    name: 'deliverable',
    parts,
    metadata: { verification, cycle },
  };
  return [deliverable, ...(await fileArtifacts(id, snapshot, reader))].map((json) => Artifact.fromJSON(json));
}
