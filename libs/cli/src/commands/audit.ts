import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import type { MusterlogClient } from '#client';
import { withClient, withExisting } from '../connect.js';
import { checkArchive, saveArchive, signerKey, withLibrary } from '../copies/archive-files.js';
import { describeAudit } from '../copies/describe-audit.js';
import { CommandFailure, EXIT } from '../failures.js';
import { checkOutFile } from '../input/files.js';
import { repeated, text } from '../input/values.js';
import { interruptible } from '../interruption.js';
import type { Output } from '../output.js';
import { count, oneLine, shellWord } from '../text/layout.js';

interface Pins {
  signer?: string[];
}

export async function saveExport(client: MusterlogClient, id: string, file: string) {
  const saved = await interruptible(async (signal) =>
    saveArchive('export', await client.copies.export(id, { signal }), file),
  );
  const size = `${count(saved.commits, 'commit')} and ${count(saved.artefacts, 'artefact')}`;
  const told = `Exported ${size}. To check them, with no server:\nmusterlog audit ${shellWord(file)} --signer ${saved.signer}`;
  return { saved, told };
}

async function audit(
  out: Output,
  file: string,
  { signer: signers, rerun }: Pins & { rerun?: boolean },
): Promise<void> {
  await checkArchive(file);
  const onReview = (review: string): void => out.note(`Running the checks of ${oneLine(review)}...`);
  const report = await withLibrary(({ auditExport }) =>
    rerun
      ? interruptible((signal) =>
          auditExport(file, { signers, rerun: { env: process.env, signal, onReview } }),
        )
      : auditExport(file, { signers }),
  );
  out.result(report, describeAudit(report));
  if (!report.ok) out.exitCode = EXIT.failed;
}

async function load(out: Output, file: string, { signer: signers }: Pins): Promise<void> {
  await checkArchive(file);
  const done = await withClient(out, ({ copies }) =>
    copies.import(() => createReadStream(file), { signers }),
  );
  out.result(done, done.id);
  out.note(
    done.imported
      ? `Imported. If it had not ended, it is paused: musterlog status ${done.id}`
      : 'This stack holds all of it already.',
  );
}

export function addAuditCommands(program: Command, out: Output): void {
  const pinning = (command: Command): Command =>
    command.option(
      '--signer <key>',
      'a public key that must have signed it (repeatable: any of them)',
      repeated(signerKey),
    );

  program
    .command('export <id>')
    .description("save a mission's log and artefacts in one signed file")
    .requiredOption('--out <file>', 'a new file', text)
    .action(async (id: string, { out: file }: { out: string }) => {
      await checkOutFile(file);
      const { saved, told } = await withExisting(out, 'mission', id, ({ client }) =>
        saveExport(client, id, file),
      );
      out.result({ id, ...saved }, told);
    });

  pinning(program.command('audit <file>'))
    .description('check an export, with no server; exits 1 if it fails')
    .option('--rerun', 'also run its recorded checks again, in the sandbox')
    .action((file: string, options: Pins) => audit(out, file, options));

  pinning(program.command('import <file>'))
    .description('load an export into this stack')
    .action((file: string, options: Pins) => load(out, file, options));

  program
    .command('signer')
    .description("print the public key that signs this stack's exports")
    .action(async () => {
      const signer = await withClient(out, ({ copies }) => copies.signer());
      if (signer === null) throw new CommandFailure('The gateway has no MUSTERLOG_SECRET, and so no key.');
      out.result({ signer }, signer);
    });
}
