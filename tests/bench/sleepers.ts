// Two stacks take turns at `team-8`. One of them also holds 10,000 missions that sleep until tomorrow.
import { setTimeout as delay } from 'node:timers/promises';
import { MusterlogClient } from '#client';
import { residentMiB } from './process-memory.ts';
import { median, openArena, type Arena } from './team/arena.ts';
import { SLEEP, TEAM_8 } from './team/workload.ts';

const SLEEPERS = 10_000;
const AT_ONCE = 25;
const ROUNDS = 3;
const QUIET_MS = 70_000;

async function putToSleep({ stack }: Arena) {
  const client = new MusterlogClient(stack);
  const fallAsleep = async () => {
    const { id } = await client.missions.start({ goal: SLEEP });
    for await (const { status } of client.missions.watch(id, { statusOnly: true })) {
      if (status === 'sleeping') return;
      if (status !== 'planning' && status !== 'running') throw new Error(`A sleeper is ${status}.`);
    }
  };
  let left = SLEEPERS;
  await Promise.all(
    Array.from({ length: 50 }, async () => {
      while (left-- > 0) await fallAsleep();
    }),
  );
  return async () => (await Array.fromAsync(client.missions.list({ status: ['sleeping'] }))).length;
}

export default async function sleepers() {
  const arenas = { Empty: await openArena(['Musterlog']), Sleepers: await openArena(['Musterlog']) };
  try {
    console.log(`\n${SLEEPERS} sleeping missions, scripted model`);
    const asleep = await putToSleep(arenas.Sleepers);
    // Longer than the interval at which a mission that is awake is looked at.
    await delay(QUIET_MS);
    const calls = (await arenas.Sleepers.model.ask('calls')) - SLEEPERS;
    console.log(
      `  ${calls} model calls beyond the one that put each to sleep, ${QUIET_MS / 1000} s after the last`,
    );
    const runs = Object.entries(arenas).map(([name, arena]) => ({
      name,
      arena,
      many: [] as number[],
      one: [] as number[],
    }));
    for (const { arena } of runs) await arena.run('Musterlog', TEAM_8, 2 * AT_ONCE);
    for (let round = 0; round < ROUNDS; round += 1) {
      for (const { arena, many, one } of runs) {
        many.push((AT_ONCE * 1000) / (await arena.run('Musterlog', TEAM_8, AT_ONCE)));
        for (let count = 0; count < 3; count += 1) one.push(await arena.run('Musterlog', TEAM_8));
      }
    }
    for (const { name, arena, many, one } of runs) {
      const memory = await Promise.all((await arena.stack.ps()).map(({ pid }) => residentMiB(pid)));
      console.log(
        `  ${name.padEnd(9)} ${median(many).toFixed(2)} missions/s at ${AT_ONCE} at once, ${median(one).toFixed(0)} ms for one, ${memory.reduce((a, b) => a + b)} MiB`,
      );
    }
    console.log(`  ${await asleep()} are still asleep`);
  } finally {
    for (const arena of Object.values(arenas)) await arena.close();
  }
}
