import type { Command } from 'commander';
import type { CommandOptions, Overlap, Schedule } from '#client';
import { findGateway, withExisting, withStoredData, withTemporaryStack, type Gateway } from '../connect.js';
import { UsageError } from '../failures.js';
import { checkModel } from '../input/check-model.js';
import {
  missionInputOf,
  withKeyOption,
  withMissionOptions,
  type MissionOptions,
} from '../input/mission-options.js';
import { oneOf, seconds, text, timeZone } from '../input/values.js';
import type { Output } from '../output.js';
import { duration, oneLine, table } from '../text/layout.js';

interface CreateOptions extends MissionOptions {
  cron?: string;
  every?: number;
  timeZone?: string;
  overlap?: Overlap;
  catchUp?: number;
}

const CHANGES = [
  ['pause', 'start no mission until it is resumed', 'Paused.'],
  ['resume', 'start missions again', 'Resumed.'],
  ['delete', 'remove it; missions that it has started go on', 'Deleted.'],
] as const;

function describeTiming({ cron, everySeconds, timeZone }: Schedule): string {
  return cron === null ? `every ${duration(everySeconds ?? 0)}` : `${cron} (${timeZone})`;
}

async function create(out: Output, goal: string, options: CreateOptions): Promise<void> {
  const { cron, every, timeZone, overlap, catchUp, idempotencyKey } = options;
  if ((cron === undefined) === (every === undefined)) throw new UsageError('Give either --cron or --every.');
  const timing = { cron, everySeconds: every, timeZone, overlap, catchUpSeconds: catchUp };
  const input = await missionInputOf(goal, options);
  const found = await findGateway();
  await checkModel(input, found);

  async function send({ client: { schedules }, temporary }: Gateway): Promise<void> {
    const schedule = await schedules.get((await schedules.create(input, { timing, idempotencyKey })).id);
    out.result(schedule, schedule.id);
    out.note(`It starts a mission ${cron === undefined ? '' : 'at '}${describeTiming(schedule)}.`);
    if (temporary) out.note('That needs a running stack: see `musterlog service install`.');
  }
  await (found ? send(found) : withTemporaryStack(out, send));
}

export function addScheduleCommands(program: Command, out: Output): void {
  const group = program.command('schedule').description('start the same mission again and again');

  const creation = group
    .command('create')
    .description('add a schedule; each of its missions starts with no files')
    .option('--cron <expression>', 'five fields, or a name such as @daily', text)
    .option('--every <time>', 'an interval, such as 6h', seconds)
    .option('--time-zone <zone>', 'for --cron, such as Europe/Berlin (default: UTC)', timeZone)
    .option(
      '--overlap <rule>',
      'while the last mission is open: skip (default), queue or allow',
      oneOf(['skip', 'queue', 'allow']),
    )
    .option('--catch-up <time>', 'make up a missed start only within this long (default: 1h)', seconds);
  withMissionOptions(creation).action((goal: string, options: CreateOptions) => create(out, goal, options));

  group
    .command('list')
    .description('list schedules, newest first')
    .action(async () => {
      const schedules = await withStoredData(
        out,
        () => [],
        ({ client }) => Array.fromAsync(client.schedules.list()),
      );
      const rows = schedules.map((one) => [
        one.id,
        one.paused ? 'paused' : 'active',
        describeTiming(one),
        one.overlap,
        oneLine(one.goal, 60),
      ]);
      out.result(
        schedules,
        rows.length > 0 ? table([['ID', 'STATE', 'WHEN', 'OVERLAP', 'GOAL'], ...rows]) : 'No schedules.',
      );
    });

  for (const [name, description, done] of CHANGES) {
    withKeyOption(group.command(`${name} <id>`))
      .description(description)
      .action(async (id: string, options: CommandOptions) => {
        out.result(
          await withExisting(out, 'schedule', id, ({ client }) => client.schedules[name](id, options)),
          done,
        );
      });
  }
}
