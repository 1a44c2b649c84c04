import { mkdir, mkdtemp, readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PublishingError, type Publisher } from '#core';
import { EvalError } from '../eval-error.js';
import { isInside, type FileSet } from './schema.js';

/** `document` is Markdown that stands for a file in the format of its name. Null removes a file. */
export type Entry = { content: Buffer; executable?: boolean } | { document: string } | null;
export type Files = Map<string, Entry>;

export const contains = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(path.join(folder, '/'));

async function readFolder(folder: string, files: Files, below = ''): Promise<Files> {
  const entries = await readdir(path.join(folder, below), { withFileTypes: true });
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = path.posix.join(below, entry.name);
    const file = path.join(folder, name);
    if (entry.name === '.git' || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) await readFolder(folder, files, name);
    else if (!entry.isFile()) throw new EvalError(`${file} is a link or a device. Put a real file there.`);
    else
      files.set(name, { content: await readFile(file), executable: ((await stat(file)).mode & 0o100) > 0 });
  }
  return files;
}

/** `place` names the field for messages. A folder is found from `from`, the file that names it. */
export async function readFileSet(
  set: FileSet | undefined,
  from: string,
  place: string,
): Promise<{ files: Files; folder?: string }> {
  const bad = (problem: string) => new EvalError(`${from}: ${place}: ${problem}`);
  if (typeof set === 'string') {
    const folder = await realpath(path.resolve(path.dirname(from), set)).catch(() => undefined);
    if (folder === undefined || !(await stat(folder)).isDirectory())
      throw bad(`there is no folder ${JSON.stringify(set)} beside this file.`);
    return { files: await readFolder(folder, new Map()), folder };
  }
  const names = Object.keys(set ?? {});
  const outside = names.find((name) => !isInside(name));
  if (outside !== undefined) throw bad(`${JSON.stringify(outside)} is not a plain relative path.`);
  const twice = names.find((name) => names.some((other) => other.startsWith(`${name}/`)));
  if (twice !== undefined) throw bad(`${twice} is both a file and a folder.`);
  return {
    files: new Map(
      Object.entries(set ?? {}).map(([name, value]): [string, Entry] => [
        name,
        typeof value === 'string' ? { content: Buffer.from(value) } : value,
      ]),
    ),
  };
}

export type Rendered = { name: string; content: Uint8Array; executable?: boolean }[];

export async function render(files: Files, publisher: Publisher): Promise<Rendered> {
  const rendered: Rendered = [];
  for (const [name, entry] of files) {
    if (entry === null) continue;
    if ('content' in entry) {
      rendered.push({ name, ...entry });
      continue;
    }
    const sources = [{ name: 'source.md', content: Buffer.from(entry.document) }];
    const written = await publisher
      .write({ sources, outputs: [name], readImage: () => Promise.resolve(undefined) })
      .catch((error: unknown) => {
        throw error instanceof PublishingError ? new EvalError(`${name}: ${error.message}`) : error;
      });
    rendered.push(...written.files);
  }
  return rendered;
}

export async function withFolder<Result>(
  files: Rendered,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'musterlog-eval-'));
  try {
    for (const { name, content, executable } of files) {
      const file = path.join(folder, name);
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(file, content, { mode: executable ? 0o755 : 0o644 });
    }
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
