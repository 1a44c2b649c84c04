import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { removeFolder } from '../disk/remove-folder.js';
import type { Sandbox } from './sandbox.js';

const TRIAL_MS = 60_000;

/** Replacing a folder of the layer takes extended attributes, which some file systems lack. */
const TRIAL = 'rm -r old && mkdir old && test ! -e old/inner && realpath -m old/a/b';

/** Tries all that layered workspaces rely on, in `folder`, which is on the file system that they use. */
export async function overlaysWork(run: Sandbox['run'], folder: string): Promise<boolean> {
  const inside = (name: string) => path.join(folder, name);
  try {
    for (const name of ['layer/old/inner', 'files', 'own']) await mkdir(inside(name), { recursive: true });
    const { exitCode } = await run({
      command: TRIAL,
      folders: { files: inside('files'), home: inside('own'), temp: inside('own'), scratch: folder },
      layers: { files: inside('layer') },
      network: { allowedHosts: [], internet: false },
      timeoutMs: TRIAL_MS,
      signal: new AbortController().signal,
    });
    return exitCode === 0;
  } catch {
    return false;
  } finally {
    await removeFolder(folder);
  }
}
