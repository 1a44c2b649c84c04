// What more workers give, when their slots are what is short.
import { openArena } from './team/arena.ts';
import { TEAM_8, type Workload } from './team/workload.ts';

const SLOTS = 4;
const MISSIONS = 8;

async function missionsPerMinute(workers: number, workload: Workload) {
  const arena = await openArena(['Musterlog'], { workers, env: { MUSTERLOG_SLOTS: String(SLOTS) } });
  try {
    await arena.run('Musterlog', TEAM_8, MISSIONS);
    const rate = (MISSIONS * 60_000) / (await arena.run('Musterlog', workload, MISSIONS));
    console.log(`  ${workers} × ${SLOTS} slots   ${rate.toFixed(2)} missions a minute`);
    return rate;
  } finally {
    await arena.close();
  }
}

export default async function workers() {
  for (const delayMs of [200, 500]) {
    const workload = { ...TEAM_8, steps: 20, delayMs };
    console.log(
      `\n${MISSIONS} missions of ${workload.tasks} tasks of ${workload.steps} steps; scripted model, ${delayMs} ms a call`,
    );
    const one = await missionsPerMinute(1, workload);
    console.log(`  4 workers ÷ 1 worker: ${((await missionsPerMinute(4, workload)) / one).toFixed(2)}`);
  }
}
