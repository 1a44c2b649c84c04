// What more workers give, when their slots are what is short. They run apart, so that no other service has so few.
import path from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { ROOT } from '#programs';
import { median, openArena } from './team/arena.ts';
import { TEAM_8 } from './team/workload.ts';

const SLOTS = 4;
const MISSIONS = 8;
const ROUNDS = 3;
const LONG_TASKS = { ...TEAM_8, steps: 20, delayMs: 200 };

export default async function workers() {
  const arena = await openArena(['Musterlog'], { env: { MUSTERLOG_POOLS: 'unused' } });
  const running: ResultPromise[] = [];
  async function addWorker() {
    const env = { ...arena.stack.env, MUSTERLOG_SLOTS: String(SLOTS), MUSTERLOG_POOLS: 'default' };
    const options = { env, extendEnv: false, reject: false };
    const worker = execa(process.execPath, [path.join(ROOT, 'bin/musterlog.js'), 'worker'], options);
    running.push(worker);
    await new Promise((resolve, reject) => {
      worker.stdout.on('data', (line) => line.includes('"Ready"') && resolve(undefined));
      void worker.then(({ message }) => reject(new Error(message)));
    });
  }
  async function missionsPerMinute(count: number) {
    while (running.length < count) await addWorker();
    // As much to warm up on for each worker, however many they are.
    await arena.run('Musterlog', TEAM_8, count * MISSIONS);
    const rates: number[] = [];
    while (rates.length < ROUNDS)
      rates.push((MISSIONS * 60_000) / (await arena.run('Musterlog', LONG_TASKS, MISSIONS)));
    const all = rates.map((rate) => rate.toFixed(2)).join(', ');
    console.log(`  ${count} × ${SLOTS} slots   ${median(rates).toFixed(2)} missions a minute   (${all})`);
    return median(rates);
  }
  try {
    const { tasks, steps, delayMs } = LONG_TASKS;
    console.log(
      `\n${MISSIONS} missions of ${tasks} tasks of ${steps} steps; scripted model, ${delayMs} ms a call; median of ${ROUNDS}`,
    );
    const one = await missionsPerMinute(1);
    console.log(`  4 workers ÷ 1 worker: ${((await missionsPerMinute(4)) / one).toFixed(2)}`);
  } finally {
    for (const worker of running) worker.kill();
    await Promise.all(running);
    await arena.close();
  }
}
