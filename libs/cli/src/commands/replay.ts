import { setTimeout as delay } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import type { CommandOptions, Erasure, MusterlogClient, Replay } from '#client';
import { withClient, withExisting, withStoredData } from '../connect.js';
import { EXIT, UsageError } from '../failures.js';
import { withKeyOption } from '../input/mission-options.js';
import type { Output } from '../output.js';
import { describeParked, describeProgress, describeReplay } from '../text/describe-history.js';
import { localTime, oneLine } from '../text/layout.js';

const PROGRESS_MS = 1000;
const FINISH_MS = 30_000;

/** One line a second at most, and only when it has changed. */
function progressTo(out: Output): (replay: Replay) => void {
  let last = { line: '', at: performance.now() };
  return (replay) => {
    const line = describeProgress(replay);
    if (line === last.line || performance.now() - last.at < PROGRESS_MS) return;
    last = { line, at: performance.now() };
    out.note(line);
  };
}

async function confirmErasing(out: Output, client: MusterlogClient, id: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  const goal = await client.missions.get(id).then(
    (mission) => ` ("${oneLine(mission.goal, 60)}")`,
    () => '',
  );
  const message = `Erase ${id}${goal} with all its events and files? This cannot be undone.`;
  return (await confirm({ message, initialValue: false, output: out.progress })) === true;
}

async function untilFinished(client: MusterlogClient, id: string): Promise<Erasure | null> {
  for (const deadline = Date.now() + FINISH_MS; ;) {
    const erasure = await client.replay.erasure(id);
    if (erasure?.finishedAt || Date.now() > deadline) return erasure;
    await delay(200);
  }
}

export function addReplayCommands(program: Command, out: Output): void {
  withKeyOption(program.command('replay'))
    .description(
      'run the log into fresh read models and search indexes; with no option, list the latest runs',
    )
    .option('--rebuild', 'then switch to them. The stack goes on working meanwhile')
    .addOption(
      new Option('--check', 'then compare them with the live ones, and exit with 1 if they differ').conflicts(
        'rebuild',
      ),
    )
    .action(
      async ({ rebuild, check, idempotencyKey }: { rebuild?: boolean; check?: boolean } & CommandOptions) => {
        if (!rebuild && !check) {
          const all = await withStoredData(
            out,
            () => [],
            ({ client }) => client.replay.list(),
          );
          const told = all.map(
            (one) => `${localTime(one.startedAt)}  ${describeReplay(one).split('\n')[0] ?? ''}`,
          );
          out.result(all, told.join('\n') || 'There has been no replay. Give --rebuild or --check.');
          return;
        }
        const options = { idempotencyKey, onProgress: progressTo(out) };
        const replay = await withClient(out, (client) =>
          client.replay[rebuild ? 'rebuild' : 'check'](options),
        );
        out.result(replay, describeReplay(replay));
        if (replay.state === 'different' || replay.state === 'failed') out.exitCode = EXIT.failed;
      },
    );

  program
    .command('parked')
    .description('list the messages of the log that cannot be used')
    .option('--retry', 'try them again first, and exit with 1 if any is left')
    .action(async ({ retry }: { retry?: boolean }) => {
      const parked = await withStoredData(
        out,
        () => [],
        ({ client }) => (retry ? client.replay.retryParked() : client.replay.parked()),
      );
      out.result(parked, describeParked(parked));
      if (retry && parked.length > 0) out.exitCode = EXIT.failed;
    });

  withKeyOption(program.command('erase <id>'))
    .description('remove an ended mission for good, with its files')
    .option('--yes', 'do not ask')
    .action((id: string, { yes, idempotencyKey }: { yes?: boolean } & CommandOptions) => {
      if (!yes && !out.interactive)
        throw new UsageError('Erasing cannot be undone. To confirm it, add --yes.');
      return withExisting(out, 'mission', id, async ({ client }) => {
        if (!yes && !(await confirmErasing(out, client, id))) {
          out.result(null, 'Nothing was erased.');
          out.exitCode = EXIT.failed;
          return;
        }
        await client.replay.erase(id, { idempotencyKey });
        const erasure = await untilFinished(client, id);
        const rest = erasure?.finishedAt
          ? ''
          : " Its workflow's history goes once the leader service and Temporal answer.";
        out.result(erasure, `Erased ${id}.${rest}`);
      });
    });
}
