import { Option, type Command } from 'commander';
import type { CommandOptions, Webhook, WebhookDelivery, WebhookInput, WebhookReport } from '#client';
import { withClient, withExisting, withStoredData } from '../connect.js';
import { UsageError } from '../failures.js';
import { change } from '../input/mission-options.js';
import { oneOf, repeated, text, usd, whole } from '../input/values.js';
import type { Output } from '../output.js';
import { listing, localTime } from '../text/layout.js';

interface CreateOptions extends CommandOptions {
  start?: boolean;
  wake?: string;
  url?: string;
  team?: string;
  goal?: string;
  yes?: boolean;
  budgetUsd?: number;
  budgetTokens?: number;
  report?: WebhookReport[];
}

const REPORTS: WebhookReport[] = ['started', 'stuck', 'decision', 'result'];
const OF_START = ['start', 'goal', 'yes', 'budgetUsd', 'budgetTokens'];

function inputOf(name: string, options: CreateOptions): WebhookInput {
  const { start, wake: mission, url, team, goal, yes, budgetUsd, budgetTokens, report } = options;
  if (mission !== undefined) return { kind: 'wake', name, mission };
  if (url !== undefined) return { kind: 'report', name, url, team, reports: report };
  if (start) return { kind: 'start', name, team, goal, approvePlans: yes, budgetUsd, budgetTokens };
  throw new UsageError('Say what it does: --start, --wake MISSION or --url URL.');
}

function describePurpose({ kind, team, mission, url, reports }: Webhook): string {
  if (kind === 'start') return `starts a mission of ${team ?? 'default'}`;
  if (kind === 'wake') return `wakes ${mission ?? ''}`;
  return `sends ${reports?.join(', ') ?? ''}${team === null ? '' : ` of ${team}`} to ${url ?? ''}`;
}

function describeOutcome({ nextTryAt, problem }: WebhookDelivery): string {
  if (nextTryAt !== null) return `next try at ${localTime(nextTryAt)}`;
  return problem === null ? 'delivered' : 'given up';
}

export function addWebhookCommands(program: Command, out: Output): void {
  const group = program
    .command('webhook')
    .description('signed requests that start or wake missions, or carry their reports');

  change(group, 'create <name>', 'make a webhook and print its secret, this once')
    .option('--start', 'incoming: each request starts a mission')
    .addOption(
      new Option('--wake <mission>', 'incoming: each request is an event for this mission')
        .argParser(text)
        .conflicts([...OF_START, 'url', 'team', 'report']),
    )
    .addOption(
      new Option('--url <url>', "outgoing: missions' reports are posted here")
        .argParser(text)
        .conflicts(OF_START),
    )
    .option('--team <team>', "whose mission starts, or only this team's reports", text)
    .option('--goal <text>', 'with --start; with none, each request gives {"goal": "…"}', text)
    .option('--budget-usd <usd>', 'with --start: the cap in dollars', usd)
    .option('--budget-tokens <n>', 'with --start: the cap in tokens', whole(1, 1e13))
    .option('-y, --yes', 'with --start: approve plans in advance, but never risky actions')
    .addOption(
      new Option('--report <kind>', `with --url, only these (repeatable): ${REPORTS.join(', ')}`)
        .argParser(repeated(oneOf(REPORTS)))
        .conflicts(OF_START),
    )
    .action(async (name: string, options: CreateOptions) => {
      const input = inputOf(name, options);
      const made = await withClient(out, ({ webhooks }) =>
        webhooks.create(input, { idempotencyKey: options.idempotencyKey }),
      );
      out.result(made, made.secret);
      out.note(
        input.kind === 'report'
          ? `Webhook ${made.id} signs its requests with this secret. Keep it now: it is not shown again.`
          : `Sign each POST to the gateway's /webhooks/${made.id} with this secret. Keep it now: it is not shown again.`,
      );
    });

  group
    .command('list')
    .description('list the webhooks')
    .action(async () => {
      const all = await withStoredData(
        out,
        (): Webhook[] => [],
        ({ client }) => client.webhooks.list(),
      );
      out.result(
        all,
        listing(all, { ID: ({ id }) => id, NAME: ({ name }) => name, DOES: describePurpose }, 200),
      );
    });

  change(group, 'delete <id>', 'remove it, and drop what it has not delivered').action(
    async (id: string, options: CommandOptions) => {
      out.result(await withClient(out, ({ webhooks }) => webhooks.delete(id, options)), 'Deleted.');
    },
  );

  group
    .command('deliveries <id> <mission>')
    .description('show what an outgoing webhook has sent of one mission')
    .action(async (id: string, mission: string) => {
      const all = await withExisting(out, 'mission', mission, async ({ client: { webhooks, missions } }) => {
        const sent = await webhooks.deliveries(id, mission);
        if (sent.length > 0) return sent;
        // "None" must not be what a mistyped id gets.
        await missions.get(mission);
        if (!(await webhooks.list()).some((hook) => hook.id === id && hook.kind === 'report'))
          throw new UsageError(
            `There is no outgoing webhook "${id}". \`musterlog webhook list\` shows the ids.`,
          );
        return sent;
      });
      out.result(
        all,
        listing(
          all,
          {
            REPORT: ({ body }) => (JSON.parse(body) as { type: string }).type,
            TRIES: ({ tries }) => String(tries),
            STATE: describeOutcome,
            PROBLEM: ({ problem }) => problem ?? '-',
          },
          200,
        ),
      );
    });
}
