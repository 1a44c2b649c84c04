import { readdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { explainingErrors, fillFolder, FolderError, placeFor } from './folder-archive.js';

/** The gateway holds a skill to the same limits, and leaves out the same clutter. */
const LIMITS = { files: 500, mib: 20 };
const CLUTTER = /^(__MACOSX|\.git|__pycache__|\.DS_Store|Thumbs\.db)$/i;

function checkSize(source: string, files: number, bytes: number): void {
  if (files > LIMITS.files || bytes > LIMITS.mib * 2 ** 20)
    throw new FolderError(
      `${source} is too large. A skill may have ${LIMITS.files} files, and ${LIMITS.mib} MiB in all.`,
    );
}

/** A link counts as the file that it leads to. */
async function* filesIn(
  root: string,
  folder = '',
): AsyncGenerator<{ name: string; real: string; size: number }> {
  for (const entry of await readdir(path.join(root, folder), { withFileTypes: true })) {
    if (CLUTTER.test(entry.name)) continue;
    const name = path.posix.join(folder, entry.name);
    if (entry.isDirectory()) {
      yield* filesIn(root, name);
      continue;
    }
    const file = path.join(root, name);
    const real = await realpath(file).catch(() => '');
    const stats = real.startsWith(root + path.sep) ? await stat(real) : undefined;
    if (!stats?.isFile()) {
      const kind = entry.isSymbolicLink()
        ? "a link that leads to no file in the skill's folder"
        : 'not an ordinary file';
      throw new FolderError(`${file} is ${kind}. Remove it, or put a copy in its place.`);
    }
    yield { name, real, size: stats.size };
  }
}

/** What `skills.import` takes, from a skill's folder, its SKILL.md or a zip file. It refuses with `FolderError`. */
export function packSkill(source: string): Promise<Uint8Array> {
  return explainingErrors(source, async () => {
    const stats = await stat(source);
    if (stats.isFile()) {
      checkSize(source, 1, stats.size);
      return readFile(source);
    }
    if (!(await readdir(source)).some((name) => /^skill\.md$/i.test(name)))
      throw new FolderError(`${source} has no SKILL.md. Name the folder of one skill.`);
    const entries: [string, Uint8Array][] = [];
    let bytes = 0;
    for await (const { name, real, size } of filesIn(await realpath(source))) {
      checkSize(source, entries.length + 1, (bytes += size));
      entries.push([`skill/${name}`, await readFile(real)]);
    }
    return (await import('fflate')).zipSync(Object.fromEntries(entries));
  });
}

/** Unpacks what `skills.export` gave into a new or empty folder, which then has the SKILL.md. */
export async function unpackSkill(archive: Uint8Array, dir: string): Promise<void> {
  const { unzipSync } = await import('fflate');
  await fillFolder(dir, async () => {
    for (const [name, content] of Object.entries(unzipSync(archive))) {
      const isScript = String.fromCharCode(...content.subarray(0, 2)) === '#!';
      const file = await placeFor(name.slice(name.indexOf('/') + 1), dir);
      await writeFile(file, content, { flag: 'wx', mode: isScript ? 0o777 : 0o666 });
    }
  });
}
