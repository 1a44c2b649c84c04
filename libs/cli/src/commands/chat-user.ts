import type { Command } from 'commander';
import type { ChatAccess, CommandOptions } from '#client';
import { withClient } from '../connect.js';
import { change } from '../input/mission-options.js';
import type { Output } from '../output.js';
import { lines, listing, localTime, oneLine, section } from '../text/layout.js';

function describeAccess({ channels, users, waiting }: ChatAccess): string {
  return lines(
    `Chat apps that are set up: ${channels.join(', ') || 'none'}`,
    users.length === 0
      ? 'Nobody is allowed yet.'
      : listing(users, {
          ID: ({ id }) => id,
          NAME: ({ name }) => name ?? '-',
          ALLOWED: ({ pairedAt, pairedBy }) =>
            pairedAt === null ? 'by a setting' : `${localTime(pairedAt)} by ${pairedBy ?? ''}`,
        }),
    section(
      'Waiting for `musterlog pair CODE`, with the code that they were given',
      waiting.map(({ user, name, expiresAt }) => oneLine(`${user} (${name}), until ${localTime(expiresAt)}`)),
    ),
  );
}

export function addChatUserCommands(program: Command, out: Output): void {
  change(program, 'pair <code...>', 'let in the chat user who was given this code').action(
    async (code: string[], options: CommandOptions) => {
      const receipt = await withClient(out, ({ conversations }) =>
        conversations.pair(code.join(''), options),
      );
      out.result(receipt, `${oneLine(receipt.id)} may now talk to teams, start missions and approve.`);
    },
  );

  const group = program.command('chat-user').description('who may use Musterlog from a chat app');
  group
    .command('list')
    .description('list who is allowed, and who waits with a code')
    .action(async () => {
      const access = await withClient(out, ({ conversations }) => conversations.chatAccess());
      out.result(access, describeAccess(access));
    });
  change(group, 'remove <id>', 'shut out a user who was paired').action(
    async (id: string, options: CommandOptions) => {
      out.result(await withClient(out, ({ conversations }) => conversations.unpair(id, options)), 'Removed.');
    },
  );
}
