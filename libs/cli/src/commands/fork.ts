import type { Command } from 'commander';
import type { CommandOptions, ForkOptions } from '#client';
import { withExisting } from '../connect.js';
import { compareMissions, describeComparison } from '../copies/compare-missions.js';
import { UsageError } from '../failures.js';
import { withKeyOption } from '../input/mission-options.js';
import { MAX_INT, repeated, text, usd, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { missionJson } from '../text/describe-mission.js';

type Options = Omit<ForkOptions, 'position' | 'agents'> & CommandOptions & { at: number; agent?: string[] };

function fork(
  out: Output,
  source: string,
  { at: position, agent: agents, ...options }: Options,
): Promise<void> {
  if (agents && options.model === undefined)
    throw new UsageError('--agent says who gets --model, so give that too.');
  return withExisting(out, 'mission', source, async ({ client }) => {
    const { id } = await client.copies.fork(source, { ...options, position, agents });
    const [mission, origin] = await Promise.all([client.missions.get(id), client.copies.origin(id)]);
    out.result({ ...missionJson(mission), origin }, id);
    out.note(
      mission.status === 'paused'
        ? `The fork is paused. To go on: musterlog resume ${id}`
        : `To follow it: musterlog wait ${id}`,
    );
  });
}

export function addForkCommands(program: Command, out: Output): void {
  withKeyOption(program.command('fork <id>'))
    .description('make a new mission from any point of another, which stays as it is')
    .requiredOption('--at <position>', 'the last position to take, as `events` prints it', whole(1, MAX_INT))
    .option('--model <model>', 'another model, as provider/ID', text)
    .option('--agent <member>', 'only this member gets that model (repeatable)', repeated(text))
    .option('--instruction <text>', 'a message to the Leader', text)
    .option('--budget-usd <usd>', "the cap in dollars on the fork's own calls", usd)
    .option('--budget-tokens <n>', 'the same in tokens', whole(1, 1e13))
    .option('--resume', 'go on at once; otherwise it starts paused')
    .action((id: string, options: Options) => fork(out, id, options));

  program
    .command('compare <id> <other>')
    .description('show two missions side by side')
    .action(async (id: string, other: string) => {
      const comparison = await withExisting(out, 'mission', id, ({ client }) =>
        compareMissions(client, [id, other]),
      );
      out.result(comparison, describeComparison(comparison));
    });
}
