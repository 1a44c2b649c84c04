import type { Command } from 'commander';
import {
  checkOutFolder,
  MusterlogError,
  packSkill,
  unpackSkill,
  type CommandOptions,
  type ProposalStatus,
  type Skills,
} from '#client';
import { withClient, withStoredData } from '../connect.js';
import { checkOutFile, saveFile } from '../input/files.js';
import { change } from '../input/mission-options.js';
import { MAX_INT, oneOf, repeated, text, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { describeProposal, describeSkill } from '../text/describe-memory.js';
import { count, listing, oneLine } from '../text/layout.js';

const STATUSES: ProposalStatus[] = ['draft', 'open', 'accepted', 'rejected', 'lapsed'];
const versionNumber = whole(1, MAX_INT);

const using = <Result>(out: Output, work: (skills: Skills) => Promise<Result>): Promise<Result> =>
  withClient(out, ({ skills }) => work(skills));

const allOf = <Item>(out: Output, read: (skills: Skills) => AsyncIterable<Item>): Promise<Item[]> =>
  withStoredData(
    out,
    () => [],
    ({ client }) => Array.fromAsync(read(client.skills)),
  );

const withVersionOption = (command: Command): Command =>
  command.option('--version <n>', 'the one in use otherwise', versionNumber);

function addLibraryCommands(group: Command, out: Output): void {
  group
    .command('list')
    .description('list skills')
    .action(async () => {
      const all = await allOf(out, (skills) => skills.list());
      out.result(
        all,
        listing(
          all,
          {
            NAME: ({ name }) => name,
            VERSION: ({ current }) => String(current.number),
            AGENTS: ({ agents }) => agents.join(', ') || '-',
            DESCRIPTION: ({ current }) => current.content.description,
          },
          64,
        ),
      );
    });

  withVersionOption(group.command('show <name>'))
    .description('show a skill, with its versions and its SKILL.md')
    .action(async (name: string, { version }: { version?: number }) => {
      const [skill, text] = await using(out, (skills) =>
        Promise.all([skills.get(name), skills.text(name, { version })]),
      );
      const shown = skill.versions.find(({ number }) => number === version) ?? skill.current;
      out.result({ ...skill, version: shown.number, text }, describeSkill(skill, shown, text));
    });

  group
    .command('import')
    .description('store a skill, or a new version that has just these files')
    .argument('<path>', 'its folder, a SKILL.md or a zip file', text)
    .action(async (source: string) => {
      const content = await packSkill(source);
      const { name, current, versions } = await using(out, async (skills) =>
        skills.get((await skills.import(content)).name),
      );
      const { description, files } = current.content;
      const [, previous] = versions;
      const gone =
        previous?.content.files.filter((old) => !files.some(({ path }) => path === old.path)) ?? [];
      if (gone.length > 0)
        out.note(
          `Files of the version before that this one lacks: ${oneLine(gone.map(({ path }) => path).join(', '), 400)}`,
        );
      out.result(
        { name, version: current.number, description, files },
        `${name}, version ${current.number}, with ${count(files.length, 'file')}`,
      );
    });

  withVersionOption(group.command('export <name>'))
    .description("save a skill's files")
    .requiredOption('--out <path>', 'a new or empty folder, or a new file that ends in .zip', text)
    .action(async (name: string, { version, out: target }: { version?: number; out: string }) => {
      const zipped = /\.zip$/i.test(target);
      await (zipped ? checkOutFile : checkOutFolder)(target);
      const archive = await using(out, (skills) => skills.export(name, { version }));
      await (zipped ? saveFile(target, archive) : unpackSkill(archive, target));
      out.result({ name, out: target }, `The skill is in ${target}`);
    });

  change(group, 'restore <name>', 'add an earlier version as the newest, also to a deleted skill')
    .argument('<version>', 'its number', versionNumber)
    .action(async (name: string, version: number, options: CommandOptions) => {
      out.result(await using(out, (skills) => skills.restore(name, version, options)), 'Restored.');
    });

  change(group, 'delete <name>', 'delete a skill; its versions are kept').action(
    async (name: string, options: CommandOptions) => {
      out.result(await using(out, (skills) => skills.delete(name, options)), 'Deleted.');
    },
  );
}

function addAssignmentCommands(group: Command, out: Output): void {
  for (const [verb, description, done] of [
    ['assign', 'give a skill to stored agents, from their next mission', 'Given to'],
    ['unassign', 'take it from them', 'Taken from'],
  ] as const) {
    group
      .command(`${verb} <name> <agents...>`)
      .description(description)
      .action(async (name: string, agents: string[]) => {
        const changed = await using(out, (skills) => skills[verb](name, agents));
        out.result(
          { name, changed },
          changed.length > 0 ? `${done} ${changed.join(', ')}.` : 'Nothing had to change.',
        );
      });
  }
}

function addProposalCommands(group: Command, out: Output): void {
  group
    .command('proposals [id]')
    .description('list the skills that agents have proposed, or show one in full')
    .option('--status <status>', `only these (repeatable): ${STATUSES.join(', ')}`, repeated(oneOf(STATUSES)))
    .option('--mission <id>', 'only from this mission', text)
    .action(async (wanted: string | undefined, filter: { status?: ProposalStatus[]; mission?: string }) => {
      const all = await allOf(out, (skills) => skills.proposals(filter));
      if (wanted === undefined) {
        return out.result(
          all,
          listing(all, {
            ID: ({ id }) => id,
            SKILL: ({ name }) => name,
            STATUS: ({ status }) => status,
            MISSION: ({ work }) => work.mission,
            REASON: ({ reason }) => reason,
          }),
        );
      }
      const proposal = all.find(({ id }) => id === wanted);
      if (!proposal) throw new MusterlogError('NOT_FOUND', `There is no proposal ${wanted}.`);
      out.result(proposal, describeProposal(proposal));
    });

  change(group, 'accept <id>', "make an open proposal the skill's newest version").action(
    async (id: string, options: CommandOptions) => {
      out.result(await using(out, (skills) => skills.accept(id, options)), 'Accepted.');
    },
  );

  change(group, 'reject <id>', 'turn down an open proposal').action(
    async (id: string, options: CommandOptions) => {
      out.result(await using(out, (skills) => skills.reject(id, options)), 'Rejected.');
    },
  );
}

export function addSkillCommands(program: Command, out: Output): void {
  const group = program.command('skill').description('methods in the Agent Skills format');
  for (const add of [addLibraryCommands, addAssignmentCommands, addProposalCommands]) add(group, out);
}
