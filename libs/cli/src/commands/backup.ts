import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import type { Restored } from '#archive';
import { homeFolder, launchStack, listProcesses, type LaunchedStack } from '#launcher';
import { withStoredData } from '../connect.js';
import { checkArchive, saveArchive, withLibrary } from '../copies/archive-files.js';
import { CommandFailure, UsageError } from '../failures.js';
import { checkOutFile } from '../input/files.js';
import { text } from '../input/values.js';
import { interruptible } from '../interruption.js';
import type { Output } from '../output.js';
import { count, firstFew, lines, localTime, section } from '../text/layout.js';

const SECRET = "MUSTERLOG_SECRET, or else the file secrets/credentials in the stack's home";

async function backup(out: Output, file: string): Promise<void> {
  await checkOutFile(file);
  const unused = (): never => {
    throw new UsageError('No stack has run in this home, so there is nothing to back up.');
  };
  const { artefacts: blobs, ...saved } = await withStoredData(out, unused, ({ client }) =>
    interruptible(async (signal) => saveArchive('backup', await client.copies.backup({ signal }), file)),
  );
  out.result(
    { ...saved, blobs },
    `Saved ${count(saved.commits, 'commit')} and ${count(blobs, 'blob')} in ${file}`,
  );
  out.note(`Saved keys are in it, sealed. To open them, also keep the stack's secret: ${SECRET}.`);
}

async function secretOf(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (env.MUSTERLOG_SECRET?.trim()) return env.MUSTERLOG_SECRET.trim();
  const kept = await readFile(path.join(homeFolder(env), 'secrets', 'credentials'), 'utf8').catch(
    () => undefined,
  );
  return kept?.trim();
}

function describeRestore(restored: Restored): string {
  const { createdAt, commits, blobs, missions, pausedMissions, pausedSchedules, unreadable, sameSecret } =
    restored;
  const some = (ids: string[]): string[] => firstFew(ids, 20, '; --json has them all');
  return lines(
    `Restored ${count(missions, 'mission')}, ${count(commits, 'commit')} and ${count(blobs, 'blob')}, as of ${localTime(createdAt)}.`,
    section('Paused, until `musterlog resume ID`', some(pausedMissions)),
    section('Paused, until `musterlog schedule resume ID`', some(pausedSchedules)),
    section('Unreadable to this release, and so not paused', some(unreadable)),
    !sameSecret &&
      `Saved keys stay sealed, and exports get another signer, unless this stack is given the old one's secret: ${SECRET}.`,
  );
}

/** It writes to NATS itself, so that no service meets a log that is half there. */
async function restore(out: Output, file: string, signal: AbortSignal): Promise<void> {
  const { env } = process;
  await checkArchive(file);
  if (env.MUSTERLOG_URL?.trim() && !env.NATS_URL?.trim())
    throw new UsageError(
      'A restore does not go through a gateway. Set NATS_URL, or unset MUSTERLOG_URL to restore into this home.',
    );
  if (listProcesses(env).length > 0)
    throw new UsageError(
      "This home's stack is running. Restore into a new MUSTERLOG_HOME; or, if this one has no data, run `musterlog down` first.",
    );
  let nats: LaunchedStack | undefined;
  const target = async (): Promise<NodeJS.ProcessEnv> => {
    if (!env.NATS_URL?.trim()) nats = await launchStack({ only: { servers: ['nats'], services: [] } });
    return { ...env, ...nats?.servers };
  };
  const options = {
    secret: await secretOf(env),
    unsandboxed: env.MUSTERLOG_SANDBOX?.trim() === 'off',
    signal,
    target,
  };
  const restored = await withLibrary(({ restoreStack, Malformed, Refusal }) =>
    restoreStack(file, options).catch((error: unknown) => {
      if (error instanceof Malformed)
        throw new UsageError(`The file ${file} cannot be restored. ${error.message}`);
      if (error instanceof Refusal || !(error instanceof Error)) throw error;
      throw new CommandFailure(
        `The restore did not finish: ${error.message}\nOnce that is cured, run it again.`,
      );
    }),
  ).finally(() => nats?.stop());
  out.result(restored, describeRestore(restored));
  out.note('Now start the stack.');
}

export function addBackupCommands(program: Command, out: Output): void {
  program
    .command('backup')
    .description('save all that the stack has stored in one file, while it runs')
    .requiredOption('--out <file>', 'a new file', text)
    .action(({ out: file }: { out: string }) => backup(out, file));

  program
    .command('restore <file>')
    .description('load a backup into a stack that is stopped and has no data')
    .action((file: string) => interruptible((signal) => restore(out, file, signal)));
}
