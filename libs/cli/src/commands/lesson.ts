import type { Command } from 'commander';
import type { CommandOptions, LessonOwner, Lessons, LessonStatus, MusterlogClient, Receipt } from '#client';
import { withClient, withStoredData } from '../connect.js';
import { UsageError } from '../failures.js';
import { change } from '../input/mission-options.js';
import { oneOf, repeated, text } from '../input/values.js';
import type { Output } from '../output.js';
import { describeLesson, summariseLesson } from '../text/describe-memory.js';

interface OwnerOptions {
  team?: string;
  agent?: string;
  user?: boolean;
}

const STATUSES: LessonStatus[] = ['provisional', 'unconfirmed', 'lasting', 'lapsed', 'withdrawn'];

const withOwnerOptions = (command: Command): Command =>
  command
    .option('--team <team>', "a team's, by its id or name", text)
    .option('--agent <agent>', "an agent's, by its id", text)
    .option('--user', 'your own, which go with you to every team');

function ownerOf({ team, agent, user }: OwnerOptions): LessonOwner {
  if ([team, agent, user].filter(Boolean).length > 1)
    throw new UsageError('Give only one of --team, --agent and --user.');
  if (team) return { scope: 'team', owner: team };
  if (agent) return { scope: 'agent', owner: agent };
  return user ? { scope: 'user' } : {};
}

/** Throws for a name that is unknown. A team that came from a file is stored nowhere, so it cannot be told. */
async function checkNames(
  { directory, missions }: MusterlogClient,
  { team, agent }: OwnerOptions,
  mission?: string,
): Promise<void> {
  if (team && !team.startsWith('file:')) await directory.export('team', team);
  if (agent) await directory.agent(agent);
  if (mission) await missions.get(mission);
}

export function addLessonCommands(program: Command, out: Output): void {
  const group = program.command('lesson').description('what agents, teams and you have learnt');
  async function send(act: (lessons: Lessons) => Promise<Receipt>, done?: string): Promise<void> {
    const receipt = await withClient(out, ({ lessons }) => act(lessons));
    out.result(receipt, done ?? receipt.id);
  }

  withOwnerOptions(group.command('list'))
    .description('list lessons, newest first')
    .option('--status <status>', `only these (repeatable): ${STATUSES.join(', ')}`, repeated(oneOf(STATUSES)))
    .option('--mission <id>', 'only those that came from this mission', text)
    .action(
      async ({ status, mission, ...owner }: OwnerOptions & { status?: LessonStatus[]; mission?: string }) => {
        const filter = { ...ownerOf(owner), status, mission };
        const list = async (client: MusterlogClient) => {
          const found = await Array.fromAsync(client.lessons.list(filter));
          // Only now, since lessons outlive a deleted owner.
          if (found.length === 0) await checkNames(client, owner, mission);
          return found;
        };
        const lessons = await ((filter.owner ?? mission)
          ? withClient(out, list)
          : withStoredData(
              out,
              () => [],
              ({ client }) => list(client),
            ));
        out.result(lessons, lessons.map(summariseLesson).join('\n') || 'None.');
      },
    );

  group
    .command('show <id>')
    .description('show a lesson, and where it came from')
    .action(async (id: string) => {
      const lesson = await withClient(out, ({ lessons }) => lessons.get(id));
      out.result(lesson, describeLesson(lesson));
    });

  withOwnerOptions(change(group, 'add', 'add a lesson that lasts at once; your own by default'))
    .argument('<text>', 'one or two sentences that stand alone', text)
    .action((text: string, { idempotencyKey, ...options }: OwnerOptions & CommandOptions) => {
      const owner = ownerOf(options);
      return send((lessons) => lessons.add(text, { ...owner, idempotencyKey }));
    });

  change(group, 'edit <id>', 'change its text, also for the threads that have it')
    .argument('<text>', 'the new text', text)
    .action((id: string, text: string, options: CommandOptions) =>
      send((lessons) => lessons.edit(id, text, options), 'Changed.'),
    );

  change(group, 'confirm <id>', 'make it last, whatever its status').action(
    (id: string, options: CommandOptions) => send((lessons) => lessons.confirm(id, options), 'Confirmed.'),
  );

  change(group, 'withdraw <id>', 'no agent is given it, or can write it again').action(
    (id: string, options: CommandOptions) => send((lessons) => lessons.withdraw(id, options), 'Withdrawn.'),
  );
}
