// `npm run simulate`. See the section "Simulation" of docs/chaos.md.
import { parseArgs } from 'node:util';
import './machine/stand-ins.ts';

const { SABOTAGE, SIGNS } = await import('./sabotage.ts');
const { simulate } = await import('./simulate.ts');

const USAGE = `Usage: npm run simulate -- [--seeds N] [--seed S] [--crash every|kinds|before:N|after:N] [--without ${Object.keys(SABOTAGE).join('|')}] [--json]`;

function readOptions() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const { values } = parseArgs({
    options: { seeds: text, seed: text, without: text, crash: text, json: flag },
  });
  const { seed = '1', seeds = values.seed ? '1' : '200', without, crash } = values;
  if (![seed, seeds].every((number) => /^[1-9]\d{0,8}$/.test(number)))
    throw new Error('Seeds are counted from 1.');
  if (without !== undefined && !Object.hasOwn(SABOTAGE, without))
    throw new Error(`"${without}" cannot be switched off.`);
  if (crash !== undefined && !/^(every|kinds|(before|after):[1-9]\d*)$/.test(crash))
    throw new Error(`"${crash}" names no write.`);
  return { ...values, seed: Number(seed), seeds: Number(seeds) };
}

async function runsFor({ seed, seeds, crash }) {
  if (!crash) return Array.from({ length: seeds }, (_, index) => ({ seed: seed + index }));
  if (crash.includes(':')) return [{ seed, crash }];
  // A run is the same up to its crash, so one without any gives the writes' numbers.
  const { writes } = await simulate({ seed, plain: true });
  return writes.flatMap((kind, index) =>
    crash === 'every' || writes.indexOf(kind) === index
      ? ['before', 'after'].map((when) => ({ seed, crash: `${when}:${index + 1}` }))
      : [],
  );
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
const { without, json } = options;
SABOTAGE[without]?.();
const runs = await runsFor(options);
const print = runs.length === 1 && !json ? console.log : undefined;
const report = { runs: [], failures: [], reached: {} };
for (const { seed, crash } of runs) {
  const [when, write] = crash?.split(':') ?? [];
  const crashAt = crash && { fault: `crash ${when}`, write: Number(write) };
  const run = await simulate({ seed, crashAt, print, plain: Boolean(crash), goesOn: Boolean(without) });
  const { violations, reached, commits, digest, ending } = run;
  const replay = `npm run simulate -- --seed ${seed}${crash ? ` --crash ${crash}` : ''}${without ? ` --without ${without}` : ''}`;
  for (const { guarantee, what, commit } of violations) {
    const failure = `${guarantee} is broken in seed ${seed}, at commit ${commit}: ${what}\n  Replay it: ${replay}`;
    report.failures.push(failure);
    if (!json) console.log(failure);
  }
  for (const situation of reached) report.reached[situation] = (report.reached[situation] ?? 0) + 1;
  report.runs.push({ seed, commits, digest, ending, failed: violations.length > 0 });
  if (without && violations.some(({ what }) => SIGNS[without].test(what))) break;
  if (!json && report.runs.length % 500 === 0) console.log(`${report.runs.length} of ${runs.length}`);
}

const failed = report.runs.filter((run) => run.failed).length;
const commits = report.runs.reduce((total, run) => total + run.commits, 0);
const { user, system } = process.cpuUsage();
const seconds = Math.round((user + system) / 1e6);
console.log(
  json
    ? JSON.stringify(report)
    : `${failed} of ${report.runs.length} runs failed. ${commits} commits, in ${seconds} s of CPU time.`,
);
process.exitCode = failed > 0 ? 1 : 0;
