import type { Command } from 'commander';
import { RefusalError, type CommandOptions, type Note, type Receipt, type Whiteboard } from '#client';
import { withExisting } from '../connect.js';
import { UsageError } from '../failures.js';
import { withKeyOption } from '../input/mission-options.js';
import { MAX_INT, text, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { hanging, indent, lines, listing, localTime, shellWord } from '../text/layout.js';

interface Options extends CommandOptions {
  write?: string;
  append?: string;
  erase?: boolean;
  summary?: string;
  basedOn?: number;
}

function describeNote({ name, version, updatedBy, updatedAt, summary, text }: Note): string {
  return lines(
    `${name}: version ${version}, by ${updatedBy.id}, ${localTime(updatedAt)}`,
    hanging('Summary: ', summary),
    '',
    indent(text),
  );
}

async function changeNote(board: Whiteboard, id: string, name: string, options: Options): Promise<Receipt> {
  const { write, append, summary, basedOn, idempotencyKey } = options;
  const text = write ?? append;
  try {
    return await (text === undefined
      ? board.erase(id, name, { basedOn, idempotencyKey })
      : board.write(id, name, { text, append: append !== undefined, summary, basedOn, idempotencyKey }));
  } catch (error) {
    if (error instanceof RefusalError && error.code === 'conflict')
      error.message += `\n\`musterlog whiteboard ${id} ${shellWord(name)}\` shows the version to give as --based-on.`;
    throw error;
  }
}

async function whiteboard(
  out: Output,
  id: string,
  name: string | undefined,
  options: Options,
): Promise<void> {
  const using = <Result>(work: (board: Whiteboard) => Promise<Result>) =>
    withExisting(out, 'mission', id, ({ client }) => work(client.whiteboard));
  const changes = [options.write, options.append, options.erase].filter(Boolean).length;
  if (changes > 1) throw new UsageError('Give only one of --write, --append and --erase.');
  if (options.summary !== undefined && !options.write && !options.append)
    throw new UsageError('--summary goes with --write or --append.');
  if (name === undefined) {
    if (changes > 0) throw new UsageError("Name the note, after the mission's id.");
    const notes = await using((board) => Array.fromAsync(board.list(id)));
    out.result(
      notes,
      listing(
        notes,
        {
          NOTE: ({ name }) => name,
          VERSION: ({ version }) => String(version),
          BY: ({ updatedBy }) => updatedBy.id,
          SUMMARY: ({ summary }) => summary,
        },
        100,
      ),
    );
  } else if (changes === 0) {
    const note = await using((board) => board.get(id, name));
    out.result(note, describeNote(note));
  } else
    out.result(
      await using((board) => changeNote(board, id, name, options)),
      options.erase ? 'Erased.' : 'Written.',
    );
}

export function addWhiteboardCommand(program: Command, out: Output): void {
  withKeyOption(program.command('whiteboard <id> [note]'))
    .description("list a mission's shared notes, or read or change one")
    .option('--write <text>', 'make the note, or replace its text', text)
    .option('--append <text>', 'add to its end', text)
    .option('--erase', 'remove it')
    .option('--summary <text>', 'the line that agents see in the list', text)
    .option(
      '--based-on <version>',
      'the version that you read; needed to replace or erase a note',
      whole(1, MAX_INT),
    )
    .action((id: string, name: string | undefined, options: Options) => whiteboard(out, id, name, options));
}
