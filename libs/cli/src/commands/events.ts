import { Option, type Command } from 'commander';
import type { EventOptions } from '#client';
import { withExisting } from '../connect.js';
import { printEvents } from '../follow/print-events.js';
import { MAX_INT, repeated, text, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { describeEvent, describePast } from '../text/describe-history.js';

type Options = Omit<EventOptions, 'types' | 'containing'> & {
  follow?: boolean;
  why?: number;
  type?: string[];
  grep?: string;
};

const position = whole(1, MAX_INT);
const FILTERS = ['follow', 'after', 'type', 'aggregate', 'actor', 'task', 'from', 'to', 'grep'];

export function addEventCommands(program: Command, out: Output): void {
  program
    .command('events <id>')
    .description(
      "print a mission's log: position, time, aggregate, actor, type, ← the position of its cause, data",
    )
    .option('--follow', 'go on until the mission ends; with --json, one event on each line')
    .option('--after <cursor>', 'start after this event', text)
    .option('--type <type>', 'only these (repeatable)', repeated(text))
    .option(
      '--aggregate <name>',
      'only those of one thread, or of a kind such as `mission` or `whiteboard`',
      text,
    )
    .option('--actor <name>', 'only those by one actor, or by a kind such as `person`', text)
    .option('--task <task>', 'only those about this task', text)
    .option('--from <position>', 'none before this position', position)
    .addOption(
      new Option('--to <position>', 'none after this position').argParser(position).conflicts('follow'),
    )
    .option('--grep <text>', 'only those whose data holds this text, in any case', text)
    .addOption(
      new Option('--why <position>', 'the events there, then what prompted them, and so on back')
        .argParser(position)
        .conflicts(FILTERS),
    )
    .action((id: string, { follow, why, type: types, grep: containing, ...more }: Options) =>
      withExisting(out, 'mission', id, async ({ client }) => {
        if (why === undefined)
          return printEvents(out, client.missions, id, { ...more, types, containing }, follow);
        const events = await client.replay.causes(id, why);
        out.result(events, events.map(describeEvent).join('\n'));
      }),
    );

  program
    .command('state <id>')
    .description('show a mission as it was at a position of its log')
    .option('--at <position>', 'as `events` prints it; the latest by default', position)
    .action((id: string, { at }: { at?: number }) =>
      withExisting(out, 'mission', id, async ({ client }) => {
        const past = await client.replay.stateAt(id, at);
        out.result(past, describePast(id, past));
      }),
    );
}
