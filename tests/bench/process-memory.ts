import { readFile } from 'node:fs/promises';

/** `Rss` counts a shared page, such as one of Node's own code, in every process. `Pss` divides it among them. */
export async function residentMiB(pid: number, measure: 'Pss' | 'Rss' = 'Pss') {
  const sizes = await readFile(`/proc/${pid}/smaps_rollup`, 'utf8');
  return Math.round(Number(new RegExp(`^${measure}: +(\\d+)`, 'm').exec(sizes)![1]) / 1024);
}
