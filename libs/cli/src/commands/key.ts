import { Option, type Command } from 'commander';
import type { AccessRole, CommandOptions } from '#client';
import { withClient } from '../connect.js';
import { change } from '../input/mission-options.js';
import { futureTime, oneOf, repeated, seconds, text } from '../input/values.js';
import type { Output } from '../output.js';
import { listing, localTime, oneLine } from '../text/layout.js';

interface CreateOptions extends CommandOptions {
  role: AccessRole;
  team?: string[];
  agent?: boolean;
  expiresIn?: number;
  expiresAt?: string;
}

const reachOf = (teams: string[] | null): string => (teams ? teams.join(', ') || 'no team' : 'all teams');

export function addKeyCommands(program: Command, out: Output): void {
  const group = program.command('key').description('API keys, for other people and programs');

  change(group, 'create <name>', 'make a key and print its secret, this once')
    .requiredOption(
      '--role <role>',
      'viewer, operator or admin',
      oneOf<AccessRole>(['viewer', 'operator', 'admin']),
    )
    .option('--team <team>', 'limit it to this stored team; repeatable', repeated(text))
    .option('--agent', 'an agent will hold it, so it cannot approve high-risk actions')
    .addOption(new Option('--expires-in <time>', 'such as 90d').argParser(seconds).conflicts('expiresAt'))
    .option('--expires-at <date>', 'such as 2027-01-31', futureTime)
    .action(async (name: string, options: CreateOptions) => {
      const { role, team: teams, agent, expiresIn, idempotencyKey } = options;
      const made = await withClient(out, ({ keys }) => {
        const expiresAt =
          expiresIn === undefined ? options.expiresAt : new Date(Date.now() + expiresIn * 1000).toISOString();
        return keys.create({ name, role, teams, agent, expiresAt }, { idempotencyKey });
      });
      out.result(made, made.secret);
      out.note(
        'Keep this secret now: it is not stored. Its holder sets it as MUSTERLOG_TOKEN, with MUSTERLOG_URL.',
      );
    });

  group
    .command('list')
    .description('list the keys, newest first')
    .action(async () => {
      const all = await withClient(out, ({ keys }) => keys.list());
      out.result(
        all,
        listing(all, {
          NAME: ({ name }) => name,
          ROLE: ({ role, agent }) => (agent ? `${role} (agent)` : role),
          TEAMS: ({ teams }) => reachOf(teams),
          STATUS: ({ status }) => status,
          EXPIRES: ({ expiresAt }) => (expiresAt === null ? 'never' : localTime(expiresAt)),
        }),
      );
    });

  change(group, 'revoke <name>', 'end a key at once, with its open connections').action(
    async (name: string, options: CommandOptions) => {
      out.result(await withClient(out, ({ keys }) => keys.revoke(name, options)), 'Revoked.');
    },
  );

  group
    .command('whoami')
    .description('say who the gateway takes you for')
    .action(async () => {
      const me = await withClient(out, ({ keys }) => keys.me());
      out.result(me, oneLine(`${me.id}: ${me.role} of ${reachOf(me.teams)}`));
    });
}
