import { once } from 'node:events';
import { open, rm } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';

const MOUNT = `set -e
while [ $# -gt 0 ]; do mkdir -p "$1"; mount -t tmpfs -o "size=$2m,mode=700" disk "$1"; shift 2; done
echo mounted; exec cat`;

export type SmallDisks = Awaited<ReturnType<typeof mountSmallDisks>>;

/**
 * A tmpfs of so many MiB on each folder, in a private user and mount namespace. Only programs that are run
 * through `enter` see them, and they vanish with the last of those.
 */
export async function mountSmallDisks(sizes: Record<string, number>) {
  const pairs = Object.entries(sizes).flat().map(String);
  const holder = execa('unshare', ['--map-root-user', '--mount', 'sh', '-c', MOUNT, 'sh', ...pairs]);
  await Promise.race([once(holder.stdout, 'data'), holder]);
  /** A path inside, as this process can reach it. */
  const reach = (file: string) => `/proc/${holder.pid}/root${file}`;
  const fillerOf = (folder: string) => {
    if (!(folder in sizes)) throw new Error(`${folder} is not one of the small disks.`);
    return reach(path.join(folder, 'filler'));
  };

  return {
    reach,
    enter: ['nsenter', '--user', '--mount', '--preserve-credentials', `--target=${holder.pid}`] as const,

    /** Writes until the kernel refuses, and then gives back `leaveBytes`. */
    async fill(folder: string, leaveBytes = 0) {
      const filler = await open(fillerOf(folder), 'a');
      try {
        for (const block = Buffer.alloc(2 ** 20); ;) await filler.write(block);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
        await filler.truncate((await filler.stat()).size - leaveBytes);
      } finally {
        await filler.close();
      }
    },

    makeRoom: (folder: string) => rm(fillerOf(folder), { force: true }),

    async unmount() {
      holder.stdin.end();
      await holder;
    },
  };
}
