// `npm run bench [-- NAME...]`. Each benchmark is a module here whose default export prints its own figures.
import { cpus, totalmem } from 'node:os';

const BENCHMARKS = [
  'team',
  'growth',
  'workers',
  'sleepers',
  'subscribers',
  'start',
  'chains',
  'desk',
  'recovery',
  'rebuild',
  'console',
  'batch',
  'search',
  'ingestion',
  'recall',
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS;
if (!chosen.every((name) => BENCHMARKS.includes(name))) {
  console.error(`The benchmarks are: ${BENCHMARKS.join(', ')}.`);
  process.exit(2);
}
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
for (const name of chosen) await (await import(`./${name}.ts`)).default();
