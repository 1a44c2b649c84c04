// What more workers give, when their slots are what is short.
import { openArena } from './team/arena.ts';
import { TEAM_8 } from './team/workload.ts';

const SLOTS = 4;
const MISSIONS = 8;
const LONG_TASKS = { ...TEAM_8, steps: 20, delayMs: 200 };

async function missionsPerMinute(workers: number) {
  const arena = await openArena(['Musterlog'], { workers, env: { MUSTERLOG_SLOTS: String(SLOTS) } });
  try {
    await arena.run('Musterlog', TEAM_8, MISSIONS);
    const rate = (MISSIONS * 60_000) / (await arena.run('Musterlog', LONG_TASKS, MISSIONS));
    console.log(`  ${workers} × ${SLOTS} slots   ${rate.toFixed(1)} missions a minute`);
    return rate;
  } finally {
    await arena.close();
  }
}

export default async function workers() {
  const { tasks, steps, delayMs } = LONG_TASKS;
  console.log(
    `\n${MISSIONS} missions of ${tasks} tasks of ${steps} steps; scripted model, ${delayMs} ms a call`,
  );
  const one = await missionsPerMinute(1);
  console.log(`  4 workers ÷ 1 worker: ${((await missionsPerMinute(4)) / one).toFixed(2)}`);
}
