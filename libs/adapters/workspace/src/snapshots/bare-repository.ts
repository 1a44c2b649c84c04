import { glob, mkdir, rm, statfs, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { runProgram, type ProgramOptions, type Settings } from '../disk/run-program.js';

const CONFIG = `[core]
repositoryformatversion = 0
bare = true
hooksPath = /dev/null
fsync = none
quotePath = false
protectNTFS = false
[fastimport]
unpackLimit = 0
[pack]
threads = 1
[merge]
directoryRenames = false
[tar]
umask = 022
`;

/** info/attributes outranks every .gitattributes, so nothing in a project can convert or hide a file. */
const ATTRIBUTES =
  '* -text !eol !filter -ident !working-tree-encoding !diff !merge !conflict-marker-size -export-ignore -export-subst\n';

export type Git = (args: string[], options?: Partial<ProgramOptions>) => ReturnType<typeof runProgram>;

/** The commands that write packs. Only one runs at a time in a repository. */
const PACK_WRITERS = ['fast-import', 'index-pack'];
const NEXT_TO_NOTHING = 64 * 1024;

/** Git does not always name a full disk, and what it has half written would keep the disk full. */
async function cleanUpAfter(error: unknown, folder: string, command = ''): Promise<unknown> {
  if (!(error instanceof Error && error.message.startsWith('git '))) return error;
  const { bavail, bsize } = await statfs(folder);
  const said = /(No space left on device|Disk quota exceeded|Out of diskspace)$/m.test(error.message);
  if (PACK_WRITERS.includes(command)) {
    for await (const file of glob(['objects/pack/{tmp_*,*.keep}', 'fast_import_crash_*'], { cwd: folder }))
      await rm(path.join(folder, file), { force: true });
  }
  return said || bavail * bsize < NEXT_TO_NOTHING ? Object.assign(error, { code: 'ENOSPC' }) : error;
}

/** Lays out a repository in an empty folder. Its git reads no configuration but the one above. */
export async function createBareRepository(folder: string, settings: Settings): Promise<Git> {
  await Promise.all(['objects', 'refs', 'info'].map((name) => mkdir(path.join(folder, name))));
  const files = { HEAD: 'ref: refs/heads/main\n', config: CONFIG, 'info/attributes': ATTRIBUTES };
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(path.join(folder, name), text)));
  const env = {
    PATH: settings.PATH,
    HOME: folder,
    LC_ALL: 'C',
    GIT_DIR: folder,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
  };
  return (args, options) =>
    runProgram('git', args, { cwd: folder, ...options, env: { ...env, ...options?.env } }).catch(
      async (error: unknown) => {
        throw await cleanUpAfter(error, folder, args[0]).catch(() => error);
      },
    );
}
