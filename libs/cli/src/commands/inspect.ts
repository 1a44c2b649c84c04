import type { Command } from 'commander';
import {
  isHeld,
  unpackFolder,
  type CostDimension,
  type Message,
  type Missions,
  type MissionStatus,
} from '#client';
import { withExisting, withStoredData } from '../connect.js';
import { firstOf } from '../first-of.js';
import { checkFolders } from '../input/folders.js';
import { MAX_INT, oneOf, repeated, text, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { describeMission, describeOverhead, missionJson } from '../text/describe-mission.js';
import { nextSteps } from '../text/describe-request.js';
import { dollars, indent, lines, localTime, number, oneLine, table } from '../text/layout.js';
import { describeActor } from '../text/describe-actor.js';

const STATUSES: MissionStatus[] = [
  'planning',
  'running',
  'sleeping',
  'waiting',
  'paused',
  'delivered',
  'answered',
  'failed',
  'stopped',
];
const DIMENSIONS: CostDimension[] = ['agent', 'task', 'purpose', 'model'];

function describeMessage({ at, from, to, text, bounced }: Message): string {
  return `${localTime(at)}  ${describeActor(from)} → ${to}${bounced ? ' (never read)' : ''}\n${indent(text)}`;
}

export function addInspectCommands(program: Command, out: Output): void {
  const read = <Result>(id: string, work: (missions: Missions) => Promise<Result>) =>
    withExisting(out, 'mission', id, ({ client }) => work(client.missions));

  program
    .command('list')
    .description('list missions, newest first')
    .option('--status <status>', 'only these (repeatable)', repeated(oneOf(STATUSES)))
    .option('--max <n>', 'how many at most', whole(1, MAX_INT), 50)
    .action(async ({ status, max }: { status?: MissionStatus[]; max: number }) => {
      const missions = await withStoredData(
        out,
        () => [],
        ({ client }) => firstOf(client.missions.list({ status }), max),
      );
      const rows = missions.map(({ id, status, startedAt, usage, goal }) => [
        id,
        status,
        localTime(startedAt),
        dollars(usage.usd),
        oneLine(goal, 60),
      ]);
      out.result(
        missions,
        rows.length > 0 ? table([['ID', 'STATUS', 'STARTED', 'COST', 'GOAL'], ...rows]) : 'No missions.',
      );
    });

  program
    .command('status <id>')
    .description('show a mission as it is now')
    .option('--full', 'list every task; with --json, also give its requests, criteria, budget and team')
    .action(async (id: string, { full }: { full?: boolean }) => {
      const mission = await read(id, (missions) => missions.get(id));
      out.result(
        full ? mission : missionJson(mission),
        lines(describeMission(mission, full), isHeld(mission) && `\n${nextSteps(mission)}`),
      );
    });

  program
    .command('agents <id>')
    .description("show what each of a mission's agents is doing")
    .action(async (id: string) => {
      const threads = await read(id, (missions) => missions.liveThreads(id));
      const rows = threads.map(({ id, agent, role, persona, task, activity, detail, steps, latest }) => [
        id,
        persona ?? agent,
        persona === null ? role : 'simulated',
        task ?? '-',
        oneLine(`${activity} ${detail ?? ''}`, 30),
        String(steps),
        oneLine(latest ?? '', 60),
      ]);
      const heads = ['THREAD', 'AGENT', 'ROLE', 'TASK', 'ACTIVITY', 'STEPS', 'LATEST'];
      out.result(threads, rows.length > 0 ? table([heads, ...rows]) : 'No thread is open.');
    });

  program
    .command('conversation <id>')
    .description("show a mission's messages and reports")
    .action(async (id: string) => {
      const messages = await read(id, (missions) => Array.fromAsync(missions.conversation(id)));
      out.result(messages, messages.map(describeMessage).join('\n'));
    });

  program
    .command('cost <id>')
    .description('show where the money went')
    .option('--by <dimension>', DIMENSIONS.join(', '), oneOf(DIMENSIONS), 'agent')
    .action(async (id: string, { by }: { by: CostDimension }) => {
      const [{ usage: total, overhead }, costs] = await read(id, (missions) =>
        Promise.all([missions.get(id), Array.fromAsync(missions.costs(id, { by }))]),
      );
      const rows = [...costs, { key: 'TOTAL', usage: total }].map(({ key, usage }) => [
        key ?? '(no task)',
        ...[usage.modelCalls, usage.inputTokens, usage.cacheReadTokens, usage.outputTokens].map(number),
        dollars(usage.usd),
      ]);
      out.result(
        { by, costs, total, overhead },
        lines(
          table([[by.toUpperCase(), 'CALLS', 'INPUT', 'OF IT CACHED', 'OUTPUT', 'COST'], ...rows]),
          describeOverhead(overhead),
        ),
      );
    });

  program
    .command('download <id>')
    .description("save the latest result's files, or else the verified work so far")
    .requiredOption('--out <dir>', 'a new or empty folder', text)
    .action(async (id: string, options: { out: string }) => {
      await checkFolders(options);
      await read(id, async (missions) => unpackFolder(await missions.workspace(id), options.out));
      out.result({ id, out: options.out }, `The files are in ${options.out}`);
    });
}
