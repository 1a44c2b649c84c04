import { isUtf8 } from 'node:buffer';
import type { Command } from 'commander';
import { withExisting } from '../connect.js';
import type { ApplyChoices } from '../follow/apply-mission.js';
import { checkOutFile, saveFile } from '../input/files.js';
import { text } from '../input/values.js';
import type { Output } from '../output.js';

export function addApplyCommands(program: Command, out: Output): void {
  program
    .command('apply <id>')
    .description("merge a delivered mission's changes into your repository, after asking")
    .option('--dir <dir>', 'the folder that the mission started from', text, '.')
    .option('--branch <name>', 'the new branch; musterlog/ID by default', text)
    .option('--no-merge', 'only commit on the new branch')
    .option('-y, --yes', 'do not ask')
    .option('--unverified', 'also take a direct answer, which nobody verified')
    .action(async (id: string, choices: ApplyChoices) => {
      await (await import('../follow/apply-mission.js')).applyMission(out, id, choices);
    });

  program
    .command('patch <id>')
    .description("print the latest result's changes, or else the verified work so far, as a git patch")
    .option('--out <file>', 'a new file that receives it', text)
    .action(async (id: string, { out: file }: { out?: string }) => {
      if (file !== undefined) await checkOutFile(file);
      const { patch, snapshot } = await withExisting(out, 'mission', id, ({ client }) =>
        client.missions.patch(id),
      );
      if (patch.length === 0) out.note('No file has changed.');
      if (file !== undefined) {
        await saveFile(file, patch);
        return out.result({ id, snapshot, out: file }, `The patch is in ${file}`);
      }
      const encoding = isUtf8(patch) ? 'utf8' : 'base64';
      out.bytes({ id, snapshot, encoding, patch: patch.toString(encoding) }, patch);
    });
}
