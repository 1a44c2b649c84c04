import { isUtf8 } from 'node:buffer';
import type { Command } from 'commander';
import { withExisting } from '../connect.js';
import { UsageError } from '../failures.js';
import { applyMission, type ApplyChoices } from '../follow/apply-mission.js';
import { checkOutFile, saveFile } from '../input/files.js';
import { text } from '../input/values.js';
import type { Output } from '../output.js';

interface PatchOptions {
  out?: string;
  description?: string;
}

async function printPatch(
  out: Output,
  id: string,
  { out: file, description: textFile }: PatchOptions,
): Promise<void> {
  for (const target of [file, textFile]) if (target !== undefined) await checkOutFile(target);
  const [{ patch, snapshot }, { result }] = await withExisting(
    out,
    'mission',
    id,
    ({ client: { missions } }) => Promise.all([missions.patch(id), missions.get(id)]),
  );
  // It stays out of the patch, where git would apply any diff that it quotes.
  const description = result?.snapshot === snapshot ? result.text : null;
  if (textFile !== undefined) {
    if (description === null) throw new UsageError(`Mission ${id} has no result yet, and so no description.`);
    await saveFile(textFile, Buffer.from(`${description.trimEnd()}\n`));
  }
  if (patch.length === 0) out.note('No file has changed.');
  if (file !== undefined) {
    await saveFile(file, patch);
    out.result({ id, snapshot, description, out: file }, `The patch is in ${file}`);
    return;
  }
  const encoding = isUtf8(patch) ? 'utf8' : 'base64';
  out.bytes({ id, snapshot, description, encoding, patch: patch.toString(encoding) }, patch);
}

export function addApplyCommands(program: Command, out: Output): void {
  program
    .command('apply <id>')
    .description("merge a delivered mission's changes into your repository, after asking")
    .option('--dir <dir>', 'the folder that the mission started from', text, '.')
    .option('--branch <name>', 'the new branch; musterlog/ID by default', text)
    .option('--no-merge', 'only commit on the new branch, which needs no asking')
    .option('-y, --yes', 'merge without asking')
    .option('--unverified', 'also take a direct answer, which nobody verified')
    .action((id: string, choices: ApplyChoices) => applyMission(out, id, choices));

  program
    .command('patch <id>')
    .description("print the latest result's changes, or else the verified work so far, as a git patch")
    .option('--out <file>', 'a new file that receives it', text)
    .option('--description <file>', "a new file that receives the result's text, for a pull request", text)
    .action((id: string, options: PatchOptions) => printPatch(out, id, options));
}
