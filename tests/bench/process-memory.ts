import { execa } from 'execa';

/** Pages that processes share, such as Node's own code, count in each of them. */
export async function residentMiB(pid: number) {
  return Math.round(Number((await execa('ps', ['-o', 'rss=', '-p', String(pid)])).stdout) / 1024);
}
