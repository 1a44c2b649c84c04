// `npm run chaos [-- OPTIONS]`. See docs/chaos.md.
import { randomInt } from 'node:crypto';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { startArena } from './arena.ts';
import { HARMS, planFaults } from './faults.ts';
import { storm, type Struck } from './storm.ts';

const atLeast = (least: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
};
const options = new Command('npm run chaos --')
  .option('--missions <count>', 'missions to run', atLeast(1), 200)
  .option('--faults <count>', 'kills and freezes', atLeast(0), 120)
  .option('--seed <number>', 'random by default', atLeast(0))
  .option('--gap <ms>', 'the mean pause before a fault is aimed', atLeast(0), 2000)
  .option('--lease <seconds>', "the stack's MUSTERLOG_LEASE_SECONDS", atLeast(1), 6)
  .option('--copies <count>', 'of each service but the gateway', atLeast(1), 1)
  .option('--logs', "keep the stack's logs even if all is well")
  .parse()
  .opts<{
    missions: number;
    faults: number;
    seed?: number;
    gap: number;
    lease: number;
    copies: number;
    logs?: true;
  }>();
const { missions, seed = randomInt(1_000_000), lease, copies } = options;

const tally = (names: string[]) =>
  [...Map.groupBy(names, (name) => name)].map(([name, all]) => `${all.length} × ${name}`).join(', ') ||
  'none';
const row = (name: string, value: string | number) => console.log(`${name.padEnd(26)}${value}`);

console.log(`Seed ${seed}; ${cpus().length} × ${cpus()[0]!.model}, Node ${process.version}`);
const arena = await startArena({ seed, leaseSeconds: lease, copies, modelFaults: 0.1 });
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => void arena.stop().finally(() => process.exit(130)));
const began = Date.now();
const seconds = () => Math.round((Date.now() - began) / 1000);
process.exitCode = 1;
try {
  const struck: Struck[] = [];
  await storm(arena, missions, planFaults(arena.draw, options.faults, lease * 1000, options.gap), (fault) => {
    const { harm, victim, frozenMs, inFlight } = fault;
    const length = frozenMs ? ` for ${(frozenMs / 1000).toFixed(1)} s` : '';
    const ended = arena.people.length - arena.open.size;
    console.error(
      `${seconds()} s: fault ${struck.push(fault)}, ${harm} of ${victim}${length}; ${inFlight} missions in flight, ${ended} ended`,
    );
  });
  const { breaches, log, fullestCap } = await arena.count();
  const replay = await arena.stack.cli(['replay', '--check']);
  const { asked, rejections } = arena.model;
  const flights = struck.map(({ inFlight }) => inFlight).sort((a, b) => a - b);

  row('Missions', `${arena.people.length}, in ${seconds()} s`);
  for (const harm of HARMS)
    row(
      `Faults: ${harm}`,
      tally(struck.flatMap((fault) => (fault.harm === harm ? fault.victim : [])).sort()),
    );
  row('In flight at a fault', `least ${flights[0] ?? 0}, median ${flights[flights.length >> 1] ?? 0}`);
  row('Model requests', `${asked.length}, of which ${log.replies.size} were recorded`);
  row('Model faults', tally(asked.flatMap(({ fault }) => fault ?? []).sort()));
  row('Turns taken over', `${log.takeovers}, with ${log.lostCalls} model calls in flight`);
  row(
    'Unsafe tool runs',
    `${arena.bank.charges.length}; agents were told of ${log.unknownOutcomes} unknown outcomes`,
  );
  row(
    'Budget waits',
    arena.people.reduce((sum, { caps }) => sum + caps.length - 1, 0),
  );
  row('Fullest cap', `${(fullestCap * 100).toFixed(1)}%`);
  row('Errors that clients saw', tally(arena.people.flatMap(({ errors }) => errors)));
  row('Malformed model requests', tally(rejections.map(({ message }) => message)));
  row('replay --check', replay.stdout || replay.stderr);
  console.log();
  for (const [name, found] of Object.entries(breaches)) {
    row(name, found.length);
    for (const line of found.slice(0, 20)) console.log(`  ${line}`);
  }
  if ([...Object.values(breaches), rejections].flat().length === 0 && replay.exitCode === 0)
    process.exitCode = 0;
} finally {
  if (process.exitCode !== 0 || options.logs) {
    const folder = await mkdtemp(path.join(tmpdir(), 'musterlog-chaos-'));
    await writeFile(path.join(folder, 'stack.log'), await arena.stack.logs());
    await writeFile(path.join(folder, 'requests.json'), JSON.stringify(arena.model.asked));
    for (const { id } of arena.people.filter(({ unfinished }) => unfinished)) {
      if (id)
        await writeFile(
          path.join(folder, `${id}.json`),
          (await arena.stack.cli(['events', id, '--json'])).stdout,
        );
    }
    console.log(`The logs are in ${folder}`);
  }
  await arena.stop();
}
