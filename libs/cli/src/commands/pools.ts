import type { Command } from 'commander';
import { runWorker } from '#launcher';
import { withStoredData } from '../connect.js';
import { invalid, repeated } from '../input/values.js';
import type { Output } from '../output.js';
import { number, table } from '../text/layout.js';

function poolName(value: string): string {
  return /^[a-z0-9-]{1,40}$/.test(value)
    ? value
    : invalid('Use up to 40 lower-case letters, digits and hyphens.');
}

export function addPoolCommands(program: Command, out: Output): void {
  program
    .command('pools')
    .description('list the worker pools, with their backlog')
    .action(async () => {
      const pools = await withStoredData(
        out,
        () => [],
        ({ client }) => client.pools(),
      );
      const rows = pools.map(({ name, served, waiting, running }) => [
        name,
        served ? 'yes' : 'NO',
        number(waiting),
        number(running),
      ]);
      out.result(
        pools,
        rows.length > 0 ? table([['POOL', 'HAS A WORKER', 'WAITING', 'RUNNING'], ...rows]) : 'No pools yet.',
      );
    });

  program
    .command('worker')
    .description('run one worker for the stack at NATS_URL, until Ctrl-C; it logs JSON lines')
    .option('--pool <name>', 'a pool to serve, in place of MUSTERLOG_POOLS (repeatable)', repeated(poolName))
    .action(({ pool }: { pool?: string[] }) =>
      runWorker({ ...process.env, ...(pool && { MUSTERLOG_POOLS: pool.join() }) }),
    );
}
