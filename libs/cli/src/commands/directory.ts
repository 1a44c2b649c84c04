import path from 'node:path';
import type { Command } from 'commander';
import type { CommandOptions, Directory, OnClash, Receipt, RepositoryInput } from '#client';
import { withClient } from '../connect.js';
import { assignment } from '../input/assignments.js';
import { change } from '../input/mission-options.js';
import { readTextFile } from '../input/text-file.js';
import { oneOf, repeated, text } from '../input/values.js';
import type { Output } from '../output.js';
import { lines, listing } from '../text/layout.js';

const CHANGES = 'FIELD=VALUE, as in the API; a list is a,b; FIELD= resets it';

const using = <Result>(out: Output, work: (directory: Directory) => Promise<Result>): Promise<Result> =>
  withClient(out, ({ directory }) => work(directory));

async function send(out: Output, act: (directory: Directory) => Promise<Receipt>): Promise<void> {
  const receipt = await using(out, act);
  out.result(receipt, receipt.id);
  if (receipt.notes?.length) out.note(lines(...receipt.notes));
}

async function list<Item>(
  out: Output,
  read: (directory: Directory) => Promise<Item[]>,
  columns: Record<string, (item: Item) => string>,
): Promise<void> {
  const items = await using(out, read);
  out.result(items, listing(items, columns));
}

/** What agents and teams have in common. */
function addEntryCommands(group: Command, out: Output, kind: 'agent' | 'team'): void {
  change(group, 'import <file>', `store the ${kind} in a YAML file`)
    .option(
      '--on-clash <rule>',
      'where its name is taken: keepBoth, replace or refuse',
      oneOf(['keepBoth', 'replace', 'refuse']),
    )
    .action(async (file: string, options: CommandOptions & { onClash?: OnClash }) => {
      const yaml = await readTextFile(file);
      await send(out, (directory) => directory.import(kind, yaml, options));
    });
  group
    .command('export <id>')
    .description(`print the ${kind} as YAML`)
    .action(async (id: string) => {
      const yaml = await using(out, (directory) => directory.export(kind, id));
      out.result({ yaml }, yaml.replace(/\n$/, ''));
    });
  change(group, 'set <id>', 'change its fields')
    .argument('<changes...>', CHANGES, assignment)
    .action((id: string, changes: object, options: CommandOptions) =>
      send(out, (directory) =>
        directory[kind === 'team' ? 'updateTeam' : 'updateAgent'](id, changes, options),
      ),
    );
  change(group, 'delete <id>', 'delete it; missions that have started go on').action(
    (id: string, options: CommandOptions) =>
      send(out, (directory) => directory[kind === 'team' ? 'deleteTeam' : 'deleteAgent'](id, options)),
  );
}

function addAgentCommands(group: Command, out: Output): void {
  group
    .command('list [search]')
    .description('list agents')
    .action((search?: string) =>
      list(out, (directory) => Array.fromAsync(directory.agents({ search })), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        MODEL: ({ model, modelProblem }) => `${model ?? 'default'}${modelProblem ? ' (not usable)' : ''}`,
        POSITION: ({ position }) => position,
      }),
    );
  addEntryCommands(group, out, 'agent');
}

function addTeamCommands(group: Command, out: Output): void {
  group
    .command('list [search]')
    .description("list teams; the search also looks at members' names")
    .action((search?: string) =>
      list(out, (directory) => Array.fromAsync(directory.teams({ search })), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        CATEGORY: ({ category }) => category.name,
        MEMBERS: ({ memberCount }) => String(memberCount),
        STATE: ({ live, modelProblem }) => (live ? 'live' : modelProblem ? 'no usable model' : 'offline'),
      }),
    );
  addEntryCommands(group, out, 'team');
  change(group, 'add <team> <agent>', 'add a member')
    .argument('[settings...]', 'such as role=verifier or reportsTo=ID', assignment, {})
    .action((team: string, agent: string, settings: object, options: CommandOptions) =>
      send(out, (directory) => directory.addMember(team, { ...settings, agent }, options)),
    );
  change(group, 'member <team> <agent>', "change a member's settings in this team")
    .argument('<changes...>', CHANGES, assignment)
    .action((team: string, agent: string, changes: object, options: CommandOptions) =>
      send(out, (directory) => directory.updateMember(team, agent, changes, options)),
    );
  change(group, 'remove <team> <agent>', 'remove a member').action(
    (team: string, agent: string, options: CommandOptions) =>
      send(out, (directory) => directory.removeMember(team, agent, options)),
  );
}

function addCategoryCommands(group: Command, out: Output): void {
  group
    .command('list')
    .description('list categories')
    .action(() =>
      list(out, (directory) => directory.categories(), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        TEAMS: ({ teamCount }) => String(teamCount),
      }),
    );
  change(group, 'add <name>', 'add one').action((name: string, options: CommandOptions) =>
    send(out, (directory) => directory.createCategory(name, options)),
  );
  change(group, 'rename <id> <name>', 'rename one').action(
    (id: string, name: string, options: CommandOptions) =>
      send(out, (directory) => directory.renameCategory(id, name, options)),
  );
  change(group, 'delete <id>', 'delete one; its teams become uncategorized').action(
    (id: string, options: CommandOptions) => send(out, (directory) => directory.deleteCategory(id, options)),
  );
}

function addRepositoryCommands(group: Command, out: Output): void {
  group
    .command('list')
    .description('list repositories')
    .action(() =>
      list(out, (directory) => directory.repositories(), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        FOLDER: (one) => one.path,
      }),
    );
  change(group, 'add <dir>', "register a folder on the gateway's machine")
    .option('--name <name>', "the folder's name otherwise", text)
    .option('--setup <command>', 'prepares ignored files', text)
    .option('--check <command>', 'must exit 0 on the result (repeatable)', repeated(text))
    .option('--protect <glob>', 'files that no agent may change (repeatable)', repeated(text))
    .action(
      (
        dir: string,
        { idempotencyKey, check, ...more }: CommandOptions & RepositoryInput & { check?: string[] },
      ) => {
        const folder = path.resolve(dir);
        const input = { name: path.basename(folder), path: folder, checks: check, ...more };
        return send(out, (directory) => directory.createRepository(input, { idempotencyKey }));
      },
    );
  change(group, 'remove <id>', 'forget one; its folder is not touched').action(
    (id: string, options: CommandOptions) =>
      send(out, (directory) => directory.deleteRepository(id, options)),
  );
}

export function addDirectoryCommands(program: Command, out: Output): void {
  addAgentCommands(program.command('agent').description('stored agents'), out);
  addTeamCommands(program.command('team').description('stored teams'), out);
  addCategoryCommands(program.command('category').description("the teams' categories"), out);
  addRepositoryCommands(
    program.command('repo').description('folders that the console can start missions from'),
    out,
  );
}
