// `musterlog up` on a home that has been used, with all programs fetched; and what the stack then holds while idle.
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { residentMiB } from './process-memory.ts';
import { median, openArena } from './team/arena.ts';
import { TEAM_8 } from './team/workload.ts';

const RUNS = 3;
const IDLE_MS = 45_000;

export default async function start() {
  const arena = await openArena(['Musterlog']);
  const { stack } = arena;
  const cli = async (...args: string[]) => {
    const { exitCode, stdout, stderr } = await stack.cli(args);
    if (exitCode !== 0) throw new Error(stderr);
    return stdout;
  };
  try {
    await arena.run('Musterlog', TEAM_8, 10);
    const seconds = [];
    for (let run = 0; run < RUNS; run += 1) {
      await cli('down');
      const begun = performance.now();
      await cli('up', '--detach');
      seconds.push((performance.now() - begun) / 1000);
    }
    console.log(`\nWarm start to ready: ${median(seconds).toFixed(1)} s, median of ${RUNS}`);
    await delay(IDLE_MS);
    const children = await stack.ps();
    const parent = await execa('ps', ['-o', 'ppid=', '-p', String(children[0].pid)]);
    const all = [...children, { name: 'supervisor', pid: Number(parent.stdout) }];
    for (const measure of ['Pss', 'Rss'] as const) {
      const sizes = await Promise.all(all.map(({ pid }) => residentMiB(pid, measure)));
      console.log(`${measure} after ${IDLE_MS / 1000} s idle: ${sizes.reduce((a, b) => a + b)} MiB`);
      console.log(`  ${all.map(({ name }, index) => `${name} ${sizes[index]}`).join(', ')}`);
    }
  } finally {
    await arena.close();
  }
}
