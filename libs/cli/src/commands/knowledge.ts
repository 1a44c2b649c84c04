import type { Command } from 'commander';
import type { CommandOptions, Knowledge, KnowledgeFile, KnowledgeOwner, Passages, SearchMode } from '#client';
import { withClient, withExisting } from '../connect.js';
import { EXIT, UsageError } from '../failures.js';
import { describeProblem, describeState, Ingestion, type Unstored } from '../follow/ingestion.js';
import { checkDocuments, checkOutFile, documentName, saveFile } from '../input/files.js';
import { withKeyOption } from '../input/mission-options.js';
import { MAX_INT, oneOf, text, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { hanging, indent, lines, listing, number, oneLine } from '../text/layout.js';

type Options<More = unknown> = More & { team?: string; mission?: string };
type Work<Result> = (knowledge: Knowledge, owner: KnowledgeOwner) => Promise<Result>;

const MODES: SearchMode[] = ['text', 'embeddings', 'both'];
const FILE = "the file's name or id";

/** A wrong owner is reported as that, before any file can be blamed for it. */
function using<Result>(out: Output, { team, mission }: Options, work: Work<Result>): Promise<Result> {
  if (team !== undefined && mission === undefined) {
    return withClient(out, async ({ knowledge }) => {
      await Array.fromAsync(knowledge.list({ team }));
      return work(knowledge, { team });
    });
  }
  if (team !== undefined || mission === undefined) throw new UsageError('Give either --team or --mission.');
  return withExisting(out, 'mission', mission, async ({ client }) => {
    await client.missions.get(mission);
    return work(client.knowledge, { mission });
  });
}

/** One file that cannot be read does not hold up the others. */
async function add(out: Output, files: string[], options: Options): Promise<void> {
  await checkDocuments(files);
  const outcomes = await using(out, options, async (knowledge, owner) => {
    const ingestion = new Ingestion(out, knowledge, owner);
    const unstored: (Unstored | undefined)[] = [];
    for (const file of files) unstored.push(await ingestion.upload(file));
    const stored = await ingestion.follow((all) =>
      all.every(({ status }) => status === 'ready' || status === 'failed'),
    );
    return [...stored, ...unstored.filter((file) => file !== undefined)];
  });
  const names = files.map(documentName);
  outcomes.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  const report = outcomes.map((file) =>
    file.status === 'failed' ? describeProblem(file) : `${oneLine(file.name)}: ${describeState(file)}`,
  );
  out.result(outcomes, lines(...report));
  if (outcomes.some(({ status }) => status === 'failed')) out.exitCode = EXIT.usage;
}

function describeFiles(files: KnowledgeFile[]): string {
  const columns: Record<string, (file: KnowledgeFile) => string> = {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    BYTES: ({ bytes }) => number(bytes),
    STATE: describeState,
  };
  const remarks = files.flatMap(({ name, problem, warnings }) =>
    [problem ?? [], warnings].flat().map((remark) => hanging(`${oneLine(name)}: `, remark)),
  );
  return lines(listing(files, columns), remarks.length > 0 && `\n${lines(...remarks)}`);
}

function printPassages(out: Output, found: Passages): void {
  const passages = found.passages.map(
    ({ name, where, number, of, text }) =>
      `${oneLine([name, where].filter(Boolean).join(', '))} (passage ${number} of ${of})\n${indent(text)}`,
  );
  out.result(found, passages.join('\n\n') || 'No passage was found.');
  for (const note of found.notes) out.note(note);
}

export function addKnowledgeCommands(program: Command, out: Output): void {
  const group = program.command('knowledge').description("a team's or a mission's documents");
  const command = (usage: string, description: string) =>
    group
      .command(usage)
      .description(description)
      .option('--team <team>', "a stored team's id or name", text)
      .option('--mission <id>', "a mission's id, in place of a team", text);
  const withLimit = (one: Command) =>
    one.option('--limit <n>', 'how many passages; 10 by default', whole(1, 50));

  command(
    'add <files...>',
    'upload files, in place of any of the same names, and wait until they are read',
  ).action((files: string[], options: Options) => add(out, files, options));

  command('list', 'list the files').action(async (options: Options) => {
    const files = await using(out, options, (knowledge, owner) => Array.fromAsync(knowledge.list(owner)));
    out.result(files, describeFiles(files));
  });

  withKeyOption(command('remove', 'remove a file'))
    .argument('<file>', FILE, text)
    .action(async (file: string, { idempotencyKey, ...options }: Options<CommandOptions>) => {
      out.result(
        await using(out, options, (knowledge, owner) => knowledge.remove(owner, file, { idempotencyKey })),
        'Removed.',
      );
    });

  withLimit(command('search', "find passages; a mission's search covers its team's files too"))
    .argument('<query>', 'words or a question', text)
    .option('--mode <mode>', 'text, embeddings or both (default)', oneOf(MODES))
    .option('--file <file>', 'only in this file', text)
    .action(
      async (
        query: string,
        { team, mission, ...more }: Options<{ mode?: SearchMode; limit?: number; file?: string }>,
      ) => {
        printPassages(
          out,
          await using(out, { team, mission }, (knowledge, owner) => knowledge.search(owner, query, more)),
        );
      },
    );

  withLimit(command('read', "print a file's passages in order"))
    .argument('<file>', FILE, text)
    .option('--from <n>', "the first passage's number", whole(1, MAX_INT))
    .action(async (file: string, { team, mission, ...more }: Options<{ from?: number; limit?: number }>) => {
      const found = await using(out, { team, mission }, (knowledge, owner) =>
        knowledge.read(owner, file, more),
      );
      printPassages(out, found);
      const last = found.passages.at(-1);
      if (last && last.number < last.of) out.note(`\nTo read on: --from ${last.number + 1}`);
    });

  command('download', 'save the original')
    .argument('<file>', FILE, text)
    .requiredOption('--out <file>', 'a new file', text)
    .action(async (file: string, options: Options<{ out: string }>) => {
      await checkOutFile(options.out);
      await saveFile(
        options.out,
        await using(out, options, (knowledge, owner) => knowledge.download(owner, file)),
      );
      out.result({ file, out: options.out }, `The file is in ${options.out}`);
    });
}
