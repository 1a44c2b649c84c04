import type { Command } from 'commander';
import type { CommandOptions } from '#client';
import { withClient, withExisting } from '../connect.js';
import { change } from '../input/mission-options.js';
import { readTextFile } from '../input/text-file.js';
import type { Output } from '../output.js';
import { describePersonas, describePoll, describePopulation } from '../text/describe-population.js';
import { lines } from '../text/layout.js';

export function addPopulationCommands(program: Command, out: Output): void {
  const group = program.command('population').description("a mission's simulated population");

  group
    .command('show <id>', { isDefault: true })
    .description('its segments, surveys and interviews; `show` may be left out')
    .option('--all', 'every answer in full, and every persona')
    .action(async (id: string, { all = false }: { all?: boolean }) => {
      const [population, polls] = await withExisting(out, 'mission', id, ({ client: { simulation } }) =>
        Promise.all([simulation.population(id), Array.fromAsync(simulation.polls(id))]),
      );
      out.result(
        { population, polls },
        population
          ? lines(
              describePopulation(population),
              all && describePersonas(population, all),
              polls.length === 0 && '\nNo survey or interview yet.',
              ...polls.map((poll) => `\n${describePoll(poll, all)}`),
            )
          : `The mission has no simulated population. To give it one: musterlog population set ${id} FILE`,
      );
    });

  change(
    group,
    'set <id> <file>',
    'give it one from YAML or JSON; earlier surveys keep their personas',
  ).action(async (id: string, file: string, options: CommandOptions) => {
    const text = await readTextFile(file);
    await withExisting(out, 'mission', id, async ({ client: { simulation } }) => {
      const before = await simulation.population(id);
      out.result(await simulation.setPopulation(id, text, options), 'Changed.');
      if (!before)
        out.note('Tasks that start from now on can ask it. The Leader and those under way cannot.');
    });
  });

  group
    .command('preview <file>')
    .description('show the personas that a file gives; nothing is stored')
    .option('--all', 'every persona, and not only the first')
    .action(async (file: string, { all = false }: { all?: boolean }) => {
      const text = await readTextFile(file);
      const population = await withClient(out, ({ simulation }) => simulation.samplePopulation(text));
      out.result(population, lines(describePopulation(population), describePersonas(population, all)));
    });
}
