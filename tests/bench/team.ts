// The workload `team-8` on Musterlog's whole stack, beside its peers. They take turns, so that each meets the same machine.
import { EVERYONE, median, openArena, type Arena } from './team/arena.ts';
import { processorMs } from './team/processor-time.ts';
import { callsOf, idealMsOf, TEAM_8, type Workload } from './team/workload.ts';

const AT_ONCE = 100;
const SLOW = { ...TEAM_8, delayMs: 500 };

async function compare(
  arena: Arena,
  title: string,
  workload: Workload,
  count: number,
  rounds: number,
  figure: (ms: number) => string,
) {
  const times = EVERYONE.map(() => [] as number[]);
  for (let round = 0; round < rounds; round += 1)
    for (const [index, name] of EVERYONE.entries()) times[index].push(await arena.run(name, workload, count));
  console.log(`  ${title}, median of ${rounds}`);
  for (const [index, name] of EVERYONE.entries()) {
    const range = [Math.min(...times[index]), Math.max(...times[index])].map(figure).join(' to ');
    console.log(`    ${name.padEnd(12)} ${figure(median(times[index])).padStart(6)}   (${range})`);
  }
}

async function whereTheTimeGoes(arena: Arena) {
  const processes = await arena.stack.ps();
  const used = () => Promise.all(processes.map(({ pid }) => processorMs(pid)));
  const before = await used();
  const wall = await arena.run('Musterlog', TEAM_8, AT_ONCE);
  const each = (await used()).map((ms, index) => Math.round((ms - before[index]) / AT_ONCE));
  console.log(`  Processor ms for each of ${AT_ONCE} missions, which took ${wall.toFixed(0)} ms in all`);
  console.log(`    ${processes.map(({ name }, index) => `${name} ${each[index]}`).join(', ')}`);
}

export default async function team() {
  const arena = await openArena(EVERYONE);
  const overIdeal = (ms: number) => (ms / idealMsOf(SLOW)).toFixed(3);
  try {
    console.log(
      `\nteam-8, scripted model: ${callsOf(TEAM_8)} calls a mission, counted in every run; ${AT_ONCE} missions to warm up`,
    );
    for (const name of EVERYONE) await arena.run(name, TEAM_8, AT_ONCE);
    await compare(arena, `Missions/s, ${AT_ONCE} at once`, TEAM_8, AT_ONCE, 3, (ms) =>
      ((AT_ONCE * 1000) / ms).toFixed(2),
    );
    await whereTheTimeGoes(arena);
    await compare(arena, 'One mission, in ms', TEAM_8, 1, 11, (ms) => ms.toFixed(0));
    await compare(arena, 'Wall ÷ ideal, 500 ms a call', SLOW, 1, 3, overIdeal);
    await compare(arena, 'The same with read_file', { ...SLOW, tool: 'read_file' }, 1, 3, overIdeal);
  } finally {
    await arena.close();
  }
}
