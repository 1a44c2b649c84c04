import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CommandFailure } from '../failures.js';
import { asRecords, conflictIn, gitIn, listed, type Git } from './git.js';

/** How far back in a file's history the version that the mission began with is sought. */
const MAX_VERSIONS = 50;
const NO_CONVERSION = '* -text !eol !filter -ident !working-tree-encoding !diff !merge\n';

export interface Repository {
  /** Runs in `root`, with the user's settings. */
  git: Git;
  root: string;
  /** The mission's folder below the root: empty, or with a slash at its end. */
  prefix: string;
  head: string;
}

interface FilePatch {
  /** From the repository's root. */
  file: string;
  /** One character for each byte. */
  text: string;
  /** The id of the content that it changes. */
  before?: string;
  deletes: boolean;
  mode?: string;
}

const idOf = (content: Buffer) =>
  createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');

/** A repository that takes every byte as it is, as snapshots do. */
async function plainRepository(folder: string): Promise<Git> {
  await Promise.all(
    ['objects', 'refs', 'info'].map((name) => mkdir(path.join(folder, name), { recursive: true })),
  );
  await writeFile(path.join(folder, 'HEAD'), 'ref: refs/heads/main\n');
  await writeFile(path.join(folder, 'info/attributes'), NO_CONVERSION);
  const alone = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_COUNT: '0' };
  return gitIn(path.dirname(folder), { ...alone, GIT_DIR: folder });
}

async function splitPatch(plain: Git, patch: Uint8Array, prefix: string): Promise<FilePatch[]> {
  const { records } = await plain(['apply', '--numstat', '-z'], { input: patch });
  const texts = Buffer.from(patch)
    .toString('latin1')
    .split(/(?<=\n)(?=diff --git )/);
  return texts.map((text, at) => ({
    file: prefix + (records[at] ?? '').replace(/^\S+\t\S+\t/, ''),
    text,
    before: /\nindex (?!0{40})(\w{40})\.\./.exec(text)?.[1],
    deletes: text.includes('\ndeleted file mode '),
    mode: /\nnew (?:file )?mode (\d+)/.exec(text)?.[1],
  }));
}

/** The content with this id: as it was committed, or as a checkout converts one of the file's versions. */
async function earlierContent(
  { git, head }: Repository,
  file: string,
  id: string,
): Promise<Buffer | undefined> {
  const stored = await git(['cat-file', 'blob', id], { accept: [128] });
  if (stored.ok) return stored.bytes;
  const history = await git(['rev-list', `--max-count=${MAX_VERSIONS}`, head, '--', `:(literal)${file}`]);
  for (const commit of history.text.split('\n')) {
    const { ok, bytes } = await git(['cat-file', '--filters', `${commit}:${file}`], { accept: [128] });
    if (ok && idOf(bytes) === id) return bytes;
  }
  return undefined;
}

/** Leaves the patched files in the plain repository's index, and gives the parts that had work to do. */
async function applyToFiles(repository: Repository, plain: Git, parts: FilePatch[]): Promise<FilePatch[]> {
  const { git, root, prefix, head } = repository;
  const entries = (await git(['ls-tree', '-r', '-z', head])).records;
  const nameIn = (entry: string) => entry.slice(entry.indexOf('\t') + 1);
  const submodules = entries.filter((entry) => entry.startsWith('160000')).map(nameIn);
  const foreign = parts
    .map(({ file }) => file)
    .filter((file) => submodules.some((at) => file.startsWith(`${at}/`)));
  if (foreign.length > 0)
    throw new CommandFailure(
      `Nothing was applied, because the result changes files of a submodule:${listed(foreign)}`,
    );

  const tracked = new Set(entries.map(nameIn));
  const needed = parts.filter(({ file, deletes }) => !deletes || tracked.has(file));
  if (needed.length === 0) return [];
  const env = { GIT_WORK_TREE: root };
  const input = asRecords(needed.map(({ file }) => file).filter((file) => tracked.has(file)));
  await plain(['-C', root, 'update-index', '--add', '-z', '--stdin'], { env, input });
  const present = (await plain(['ls-files', '--stage', '-z'])).text;
  for (const { file, before } of needed) {
    const content = before && !present.includes(before) && (await earlierContent(repository, file, before));
    if (content) await plain(['hash-object', '-w', '--stdin'], { input: content });
  }

  const flags = ['--cached', '--3way', '--whitespace=nowarn', ...(prefix ? [`--directory=${prefix}`] : [])];
  const patch = Buffer.from(needed.map(({ text }) => text).join(''), 'latin1');
  const { ok, stderr } = await plain(['apply', ...flags], { input: patch, accept: [1] });
  if (ok) return needed;
  const unmerged = (await plain(['ls-files', '--unmerged', '-z'])).records.map(nameIn);
  const refused = needed.map(({ file }) => file).filter((file) => stderr.includes(`error: ${file}: `));
  throw conflictIn(unmerged.length + refused.length > 0 ? [...unmerged, ...refused] : [stderr]);
}

/**
 * The id of HEAD's tree with the patch applied. The working tree must be clean, and is only read.
 *
 * A patch is made of files as they were on disk, which autocrlf and filters set apart from what is
 * committed. So it is applied to such files elsewhere, and git then adds those as it would a person's edits.
 */
export async function patchedTree(repository: Repository, patch: Uint8Array): Promise<string> {
  const { git, prefix, head } = repository;
  const scratch = await mkdtemp(path.join(tmpdir(), 'musterlog-apply-'));
  try {
    const plain = await plainRepository(path.join(scratch, 'git'));
    const parts = await applyToFiles(repository, plain, await splitPatch(plain, patch, prefix));
    const files = path.join(scratch, 'files');
    await mkdir(files);
    await plain(['-C', files, 'checkout-index', '--all'], { env: { GIT_WORK_TREE: files } });

    const GIT_DIR = (await git(['rev-parse', '--absolute-git-dir'])).text;
    const staging = gitIn(files, {
      GIT_DIR,
      GIT_WORK_TREE: files,
      GIT_INDEX_FILE: path.join(scratch, 'index'),
    });
    const update = async (flags: string[], test: (part: FilePatch) => boolean) => {
      const input = asRecords(parts.filter(test).map(({ file }) => file));
      if (input) await staging(['update-index', ...flags, '-z', '--stdin'], { input });
    };
    await staging(['read-tree', head]);
    await update(['--force-remove'], ({ deletes }) => deletes);
    // Modes are stated, since a repository may be set to ignore those on disk.
    await update(['--add', '--chmod=+x'], ({ mode }) => mode === '100755');
    await update(['--add', '--chmod=-x'], ({ mode }) => mode === '100644');
    await update(['--add'], ({ deletes, mode }) => !deletes && !mode?.startsWith('100'));
    return (await staging(['write-tree'])).text;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
