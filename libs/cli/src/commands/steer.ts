import type { Command } from 'commander';
import { hasEnded, type CommandOptions, type Missions, type Receipt } from '#client';
import { withExisting } from '../connect.js';
import { UsageError } from '../failures.js';
import {
  settingsOf,
  withKeyOption,
  withSettingOptions,
  type SettingOptions,
} from '../input/mission-options.js';
import { oneOf, text } from '../input/values.js';
import type { Output } from '../output.js';

type Options<More = unknown> = More & Pick<CommandOptions, 'idempotencyKey'>;
type SetOptions = Options<SettingOptions & { clearCriteria?: boolean; clearQualitySignals?: boolean }>;

const ADDRESS = '`leader`, or the id of a member, a task or a thread';
const STOP_WAIT_MS = 15_000;

/** A mission ends once its threads have, which takes a moment. The stop is durable whether or not that is seen. */
async function untilEnded(missions: Missions, id: string): Promise<void> {
  const signal = AbortSignal.timeout(STOP_WAIT_MS);
  try {
    for await (const mission of missions.watch(id, { signal })) if (hasEnded(mission)) return;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function changesOf(options: SetOptions) {
  const settings = settingsOf(options);
  if (options.clearCriteria) settings.criteria ??= [];
  if (options.clearQualitySignals) settings.qualitySignals ??= [];
  if (Object.values(settings).some((value) => value !== undefined)) return settings;
  throw new UsageError('Name at least one setting to change. `musterlog set --help` lists them.');
}

export function addSteerCommands(program: Command, out: Output): void {
  const command = (name: string, description: string) =>
    withKeyOption(program.command(name)).description(description).argument('<id>', "the mission's id");

  const send = (id: string, done: string, act: (missions: Missions) => Promise<Receipt>) =>
    withExisting(out, 'mission', id, async ({ client, temporary }) => {
      const receipt = await act(client.missions);
      out.result(receipt, receipt.reply ?? done);
      if (temporary) out.note(`Missions work only while a stack runs. To go on: musterlog wait ${id}`);
    });

  command('say', "write to the Leader, or to a task's running agent")
    .argument('<text>', 'the message, or /status, /pause, /resume or /stop', text)
    .option('--task <task>', 'the task whose agent gets it', text)
    .option('--to <address>', `${ADDRESS}, or \`all\``, text)
    .option('--interrupt', "also end the recipient's current turn")
    .action((id: string, text: string, { task, ...options }: Options<{ task?: string; to?: string }>) => {
      if (task && options.to) throw new UsageError('Give --task or --to, not both.');
      const done = `Sent. To read replies: musterlog conversation ${id}`;
      return send(id, done, (missions) => missions.prompt(id, { to: task, ...options, text }));
    });

  command('approve', 'approve a plan or an action')
    .argument('[approval]', 'its id, when several are pending')
    .action((id: string, request: string | undefined, options: Options) =>
      send(id, 'Approved.', (missions) => missions.approve(id, { ...options, request })),
    );

  command('reject', 'refuse a plan or an action')
    .argument('[approval]', 'its id, when several are pending')
    .option('--comment <text>', 'why; without one, rejecting a first plan stops the mission', text)
    .action((id: string, request: string | undefined, options: Options) =>
      send(id, 'Rejected.', (missions) => missions.reject(id, { ...options, request })),
    );

  command('answer', 'answer a question')
    .argument('<text>', 'the answer', text)
    .option('--request <id>', "the question's id, when several are open", text)
    .action((id: string, text: string, options: Options) =>
      send(id, 'Answered.', (missions) => missions.answer(id, { ...options, text })),
    );

  command('pause', 'hold every agent at its next step').action((id: string, options: Options) =>
    send(id, 'Paused.', (missions) => missions.pause(id, options)),
  );

  command('resume', 'end a pause or a sleep, or try again after an outage').action(
    (id: string, options: Options) => send(id, 'Resumed.', (missions) => missions.resume(id, options)),
  );

  command('stop', 'stop a mission for good')
    .option('--reason <text>', 'recorded with it', text)
    .action((id: string, options: Options) =>
      send(id, 'Stopped.', async (missions) => {
        const receipt = await missions.stop(id, options);
        await untilEnded(missions, id);
        return receipt;
      }),
    );

  withSettingOptions(
    command('set', 'change the budget, criteria, limits or end; a list replaces the old one'),
  )
    .option('--clear-criteria', 'remove all of your criteria')
    .option('--clear-quality-signals', 'remove all quality signals')
    .action((id: string, options: SetOptions) => {
      const change = { settings: changesOf(options), idempotencyKey: options.idempotencyKey };
      return send(id, 'Changed.', (missions) => missions.changeSettings(id, change));
    });

  command('spawn', 'start a helper, who reports to the Leader')
    .argument('<brief>', 'what it is to do', text)
    .option('--agent <member>', 'the default Worker otherwise', text)
    .option('--consult', 'it only reads, and gives one answer')
    .action((id: string, brief: string, options: Options) =>
      send(id, 'Spawned.', (missions) => missions.spawn(id, { ...options, brief })),
    );

  command('abort', "end an agent's current turn")
    .argument('<address>', ADDRESS, text)
    .action((id: string, target: string, options: Options) =>
      send(id, 'Aborted.', (missions) => missions.abort(id, { ...options, target })),
    );

  command('kill', "end an agent's thread, and all that it spawned")
    .argument('<address>', ADDRESS, text)
    .option('--reason <text>', 'the Leader is told', text)
    .action((id: string, target: string, options: Options) =>
      send(id, 'Killed.', (missions) => missions.kill(id, { ...options, target })),
    );

  command('override', 'set a verdict in place of the Verifiers; the result says so')
    .argument('<verdict>', 'pass or fail', oneOf(['pass', 'fail']))
    .requiredOption('--note <text>', 'why', text)
    .option('--task <task>', 'the deliverable otherwise', text)
    .action((id: string, verdict: 'pass' | 'fail', options: Options<{ note: string }>) =>
      send(id, 'Overridden.', (missions) => missions.override(id, { ...options, verdict })),
    );

  command('lead', 'hand the lead of a paused mission to another member')
    .argument('<member>', "the member's id", text)
    .action((id: string, agent: string, options: Options) =>
      send(id, `${agent} leads now.`, (missions) => missions.changeLead(id, { ...options, agent })),
    );

  command('join', "add a stored agent to the mission's team, from its next task")
    .argument('<agent>', "the agent's id", text)
    .option('--role <role>', 'worker (default) or verifier', oneOf(['worker', 'verifier']))
    .option('--replaces <member>', 'it takes the place and the role of this member', text)
    .action((id: string, agent: string, options: Options) =>
      send(id, `${agent} has joined.`, (missions) => missions.join(id, { ...options, agent })),
    );

  command('signal', 'tell the Leader of an outside event, and wake a sleeping mission')
    .argument('<name>', "the event's name", text)
    .option('--data <text>', 'its details')
    .action((id: string, name: string, options: Options) =>
      send(id, 'Sent.', (missions) => missions.signal(id, { ...options, name })),
    );
}
