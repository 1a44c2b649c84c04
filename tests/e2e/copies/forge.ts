import { writeFile } from 'node:fs/promises';
import { ArchiveFile, sha256, Signer, writeArchive } from '#archive';

export const FORGER = new Signer('a secret that no stack has, and long enough');

/** An export whose commits or artefacts are changed, with every hash made good and a signature of the forger's. */
export async function forge(
  from: string,
  to: string,
  change: (parts: ReturnType<typeof partsOf>) => unknown,
) {
  const frames = await ArchiveFile.with(from, 'export', (file) => Array.fromAsync(file.frames()));
  const parts = partsOf(frames);
  change(parts);
  const heads = new Map();
  const commits = parts.commits.map((commit) => {
    const { kind, id } = commit.aggregate;
    const last = heads.get(`${kind}/${id}`);
    const version = (last?.version ?? 0) + 1;
    const data = Buffer.from(JSON.stringify({ ...commit, version, previous: last?.hash ?? null }));
    heads.set(`${kind}/${id}`, { kind, id, version, hash: sha256(data) });
    return { kind: 'commit', labels: [], data };
  });
  const mission = JSON.parse(String(frames.at(-2)!.data)).mission;
  const manifest = () => ({ mission, heads: [...heads.values()] });
  await writeFile(to, writeArchive('export', [...commits, ...parts.blobs], FORGER, manifest));
  return to;
}

function partsOf(frames) {
  const commits = frames.filter(({ kind }) => kind === 'commit').map(({ data }) => JSON.parse(String(data)));
  const all = (type: string) =>
    commits.flatMap(({ events }) => events.filter((event) => event.type === type));
  return {
    commits,
    blobs: frames.filter(({ kind }) => kind === 'blob'),
    all,
    commitOf: (event: object) => commits.find(({ events }) => events.includes(event)),
    verdicts: (kind: string) => all('verdictRecorded').filter(({ verdict }) => verdict.verdict === kind),
  };
}
