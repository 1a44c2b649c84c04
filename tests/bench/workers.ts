// What more workers give, when their slots are what is short. They run apart, so that no other service has so few.
import path from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { ROOT } from '#programs';
import { openArena } from './team/arena.ts';
import { TEAM_8 } from './team/workload.ts';

const SLOTS = 4;
const MISSIONS = 8;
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
    await arena.run('Musterlog', TEAM_8, MISSIONS);
    const rate = (MISSIONS * 60_000) / (await arena.run('Musterlog', LONG_TASKS, MISSIONS));
    console.log(`  ${count} × ${SLOTS} slots   ${rate.toFixed(2)} missions a minute`);
    return rate;
  }
  try {
    const { tasks, steps, delayMs } = LONG_TASKS;
    console.log(
      `\n${MISSIONS} missions of ${tasks} tasks of ${steps} steps; scripted model, ${delayMs} ms a call`,
    );
    const one = await missionsPerMinute(1);
    console.log(`  4 workers ÷ 1 worker: ${((await missionsPerMinute(4)) / one).toFixed(2)}`);
  } finally {
    for (const worker of running) worker.kill();
    await Promise.all(running);
    await arena.close();
  }
}
