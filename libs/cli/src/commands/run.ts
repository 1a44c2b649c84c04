import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { findGateway, withExisting, withLastingStack, withTemporaryStack, type Gateway } from '../connect.js';
import { UsageError } from '../failures.js';
import { startWithFiles } from '../follow/ingestion.js';
import { seeThrough } from '../follow/see-through.js';
import { checkModel } from '../input/check-model.js';
import { checkDocuments } from '../input/files.js';
import { checkFolders } from '../input/folders.js';
import { missionInputOf, withMissionOptions, type MissionOptions } from '../input/mission-options.js';
import { repeated, text } from '../input/values.js';
import type { Output } from '../output.js';
import { missionJson } from '../text/describe-mission.js';
import { shellWord } from '../text/layout.js';

interface RunOptions extends MissionOptions {
  dir?: string;
  file?: string[];
  out?: string;
  detach?: boolean;
}

export const withOutOption = (command: Command): Command =>
  command.option('--out <dir>', 'a new or empty folder that receives the final workspace', text);

async function run(out: Output, goal: string, options: RunOptions): Promise<void> {
  const { dir, detach, file: files = [], idempotencyKey = randomUUID() } = options;
  const input = await missionInputOf(goal, options);
  await checkDocuments(files);
  await checkFolders(options);
  if (detach && options.out !== undefined) {
    throw new UsageError(
      `With --detach, nothing stays to fill --out. Leave it out, and later run: musterlog wait ID --out ${shellWord(options.out)}`,
    );
  }
  const found = await findGateway();
  await checkModel(input, found);

  async function start(gateway: Gateway): Promise<void> {
    const { missions } = gateway.client;
    const { id } = await startWithFiles(out, gateway.client, { files, key: idempotencyKey }, () =>
      missions.start(input, { dir, idempotencyKey }),
    );
    if (!detach) return seeThrough(out, gateway, id, { folder: options.out, dir, fromStart: true });
    out.result(missionJson(await missions.get(id)), id);
    out.note(`To follow it: musterlog wait ${id}`);
  }
  await (found ? start(found) : (detach ? withLastingStack : withTemporaryStack)(out, start));
}

export function addRunCommands(program: Command, out: Output): void {
  const command = program
    .command('run')
    .description('start a mission and follow it')
    .option('--dir <dir>', 'the files to start from; the folder itself is never changed', text)
    .option('--file <path>', 'a document that agents can search (repeatable)', repeated(text));
  withMissionOptions(withOutOption(command))
    .option('--detach', 'print its id, and leave it running')
    .action((goal: string, options: RunOptions) => run(out, goal, options));

  withOutOption(program.command('wait <id>'))
    .description('follow a mission until it has ended or needs a person')
    .action(async (id: string, options: { out?: string }) => {
      await checkFolders(options);
      await withExisting(out, 'mission', id, (gateway) =>
        seeThrough(out, gateway, id, { folder: options.out }),
      );
    });
}
