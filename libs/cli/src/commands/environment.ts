import type { Command } from 'commander';
import type { CommandOptions, Receipt, Simulation, StateChange } from '#client';
import { withExisting } from '../connect.js';
import { UsageError } from '../failures.js';
import { firstOf } from '../first-of.js';
import { readEnvironmentFile, stateChange } from '../input/environment-input.js';
import { change } from '../input/mission-options.js';
import { futureTime, MAX_INT, repeated, seconds, text, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { describeEnvironment, environmentYaml } from '../text/describe-environment.js';

interface InjectOptions extends CommandOptions {
  at?: string;
  after?: number;
  data?: string;
  change?: StateChange[];
}

const none = (id: string) =>
  `The mission has no simulated environment. To give it one: musterlog environment edit ${id} FILE`;

export function addEnvironmentCommands(program: Command, out: Output): void {
  const group = program.command('environment').description("a mission's simulated environment");
  const read = <Result>(id: string, work: (simulation: Simulation) => Promise<Result>) =>
    withExisting(out, 'mission', id, ({ client }) => work(client.simulation));
  const send = (id: string, done: string, act: (simulation: Simulation) => Promise<Receipt>) =>
    withExisting(out, 'mission', id, async ({ client, temporary }) => {
      out.result(await act(client.simulation), done);
      if (temporary) out.note(`Missions work only while a stack runs. To go on: musterlog wait ${id}`);
    });

  group
    .command('show <id>', { isDefault: true })
    .description('the state, waiting events and latest changes; `show` may be left out')
    .option('--max <n>', 'how many changes at most', whole(1, MAX_INT), 10)
    .action(async (id: string, { max }: { max: number }) => {
      const [environment, changes] = await read(id, (simulation) =>
        Promise.all([simulation.environment(id), firstOf(simulation.environmentChanges(id), max)]),
      );
      out.result(
        { environment, changes },
        environment ? describeEnvironment(environment, changes) : none(id),
      );
    });

  group
    .command('export <id>')
    .description('print it as YAML, which `edit` takes')
    .action(async (id: string) => {
      const environment = await read(id, (simulation) => simulation.environment(id));
      if (!environment) throw new UsageError(none(id));
      out.bytes(environment, Buffer.from(environmentYaml(environment)));
    });

  change(group, 'edit <id> <file>', 'set the description, state or schema that the file has; it wakes nobody')
    .option('--based-on <revision>', 'do nothing if the state has changed since', whole(1, MAX_INT))
    .action(async (id: string, file: string, options: CommandOptions & { basedOn?: number }) => {
      const { edit, hasEvents } = await readEnvironmentFile(file);
      await send(id, 'Changed.', (simulation) => simulation.editEnvironment(id, { ...edit, ...options }));
      if (hasEvents)
        out.note(`The file's events were left out. To add one: musterlog environment inject ${id} NAME`);
    });

  change(group, 'inject <id>', 'make an event happen, which wakes a sleeping mission')
    .argument('<name>', "the event's name", text)
    .option('--at <date>', 'then and not now, such as "2027-01-31 18:00"', futureTime)
    .option('--after <time>', 'after this long, such as 90m', seconds)
    .option('--data <text>', 'what agents are told', text)
    .option(
      '--change <change>',
      'such as "/open=false", "add /stock=5" or "remove /orders/0" (repeatable)',
      repeated(stateChange),
    )
    .action((id: string, name: string, { after, change, ...options }: InjectOptions) => {
      if (options.at && after) throw new UsageError('Give --at or --after, not both.');
      const done =
        (options.at ?? after) ? `Scheduled. To see its id: musterlog environment ${id}` : 'It has happened.';
      return send(id, done, (simulation) =>
        simulation.injectEvent(id, { ...options, name, afterSeconds: after, changes: change }),
      );
    });

  change(group, 'cancel <id> <event>', 'cancel a waiting event, by its id').action(
    (id: string, event: string, options: CommandOptions) =>
      send(id, 'Cancelled.', (simulation) => simulation.cancelEvent(id, event, options)),
  );
}
