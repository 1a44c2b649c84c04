import * as clack from '@clack/prompts';
import type { Command } from 'commander';
import { MusterlogError, type LimitsInput } from '#client';
import type { EvalOptions, RunFolder } from '#eval';
import { checkoutFile } from '../checkout.js';
import { CommandFailure, EXIT, Interrupted, UsageError } from '../failures.js';
import { dropTypeAhead } from '../follow/type-ahead.js';
import { limit } from '../input/mission-options.js';
import { teamInput } from '../input/team-file.js';
import { repeated, seconds, text, usd, whole } from '../input/values.js';
import { interruptible } from '../interruption.js';
import type { Output } from '../output.js';
import { count, hanging, indent, lines, table } from '../text/layout.js';

type Library = typeof import('#eval');

interface Selection {
  suite?: string;
  only?: string[];
}

interface Options
  extends
    Selection,
    Pick<
      EvalOptions,
      'out' | 'model' | 'repeats' | 'budgetTokens' | 'budgetUsd' | 'concurrency' | 'retryErrors'
    > {
  team?: string;
  limit?: LimitsInput;
  timeLimit?: number;
  waitForProvider?: number;
  checksOnly?: boolean;
  yes?: boolean;
}

/** It is loaded on demand, since it brings the sandbox, the documents and the price list. */
async function withLibrary(work: (library: Library) => Promise<void>): Promise<void> {
  const library = await import('#eval');
  await work(library).catch((error: unknown) => {
    throw error instanceof library.EvalError ? new UsageError(error.message) : error;
  });
}

const suiteOf = (library: Library, { suite }: Selection) => library.loadSuite(suite ?? checkoutFile('evals'));

async function confirm(out: Output): Promise<void> {
  if (!out.interactive)
    throw new UsageError('Nothing was run. There is no terminal to ask on: add --yes to go ahead.');
  await dropTypeAhead();
  const answer = await clack.confirm({ message: 'Go ahead?', initialValue: false, output: process.stderr });
  if (answer !== true) throw new Interrupted();
}

async function show(out: Output, library: Library, folder: RunFolder): Promise<void> {
  const { report, page } = await library.writeReport(folder);
  const sections = library
    .sectionsOf(report)
    .map(({ title, rows, notes }) =>
      lines(
        title,
        indent(table(rows.map((row) => row.map((cell) => cell.text)))),
        ...notes.map((note) => hanging('', note)),
      ),
    );
  const parts = [report.warning, ...sections, `The page: ${page}`].filter((part) => part !== null);
  out.result({ ...report, folder: folder.path, page }, parts.join('\n\n'));
  if (!report.complete) out.exitCode = EXIT.failed;
}

async function run(
  out: Output,
  library: Library,
  mode: EvalOptions['mode'],
  options: Options,
): Promise<void> {
  const { team, teamDefinition } = options.team === undefined ? {} : await teamInput(options.team);
  const plan = await library.planEval(await suiteOf(library, options), {
    ...{ ...options, mode, env: process.env, team: team ?? (teamDefinition as object | undefined) },
    ...{
      limits: options.limit,
      timeLimitSeconds: options.timeLimit,
      providerWaitSeconds: options.waitForProvider,
    },
  });
  out.note(library.describeCeiling(plan));
  if (!options.yes && plan.open.length > 0 && mode !== 'checks') await confirm(out);
  const halt = await interruptible((signal) =>
    library.runEval(plan, { signal, report: (line) => out.note(line) }),
  ).catch((error: unknown) => {
    const cure = 'The same command goes on from here.';
    if (error instanceof MusterlogError) throw new CommandFailure(`${error.message} ${cure}`);
    if (error instanceof Interrupted) out.note(`Stopped. ${cure}`);
    throw error;
  });
  if (halt !== undefined)
    out.note(hanging('It stopped early, and the same command goes on from here. ', halt));
  await show(out, library, plan.folder);
}

async function check(out: Output, library: Library, selection: Selection): Promise<void> {
  const tasks = library.selectTasks(await suiteOf(library, selection), selection.only);
  const proofs = await interruptible((signal) =>
    library.withGrader({ env: process.env, signal }, (grader) => library.checkSuite(grader, tasks)),
  );
  const faults = proofs.filter(({ ok }) => !ok);
  const described = faults.map(({ task, submission, expected, outcome, output }) =>
    hanging(
      `${task}, ${submission ?? 'untouched'}: `,
      `${outcome === 'broken' ? 'the grader could not run' : `it should have ${expected}, but ${outcome}`}.\n${output}`,
    ),
  );
  const tally = `${count(tasks.length, 'task')}: ${proofs.length - faults.length} of ${count(proofs.length, 'grade')} as expected.`;
  out.result({ ok: faults.length === 0, proofs }, lines(...described, tally));
  if (faults.length > 0) out.exitCode = EXIT.failed;
}

const withSelection = (command: Command): Command =>
  command
    .option('--suite <dir>', 'a suite of your own, in place of the one that is shipped', text)
    .option('--only <name>', 'a kind, a task, or TASK/SUBMISSION (repeatable)', repeated(text));

const withRunOptions = (command: Command): Command =>
  withSelection(command)
    .option('--model <provider/id>', 'for every member, in place of its own or MUSTERLOG_MODEL', text)
    .option('--team <name-or-file>', "a built-in team or a YAML file, in place of each task's own", text)
    .option('--repeats <n>', 'how often each mission is run (default: 1)', whole(1, 100))
    .option('--budget-tokens <n>', "each mission's cap in tokens", whole(1, 1e13))
    .option('--budget-usd <usd>', "each mission's cap in dollars", usd)
    .option('--limit <name=value>', "one of the team's limits (repeatable)", limit)
    .option('--time-limit <time>', 'for each mission (default: 1h)', seconds)
    .option('--wait-for-provider <time>', 'how long an outage is sat out (default: 5m)', seconds)
    .option('--concurrency <n>', 'missions at once (default: 2)', whole(1, 32))
    .option('--out <dir>', 'where the run and its report are kept; a run that is there goes on', text)
    .option('--retry-errors', 'pay again for the missions that ended in an error')
    .option('-y, --yes', 'do not ask before spending');

export function addEvalCommands(program: Command, out: Output): void {
  const group = program.command('eval').description('measure a team against one agent, or measure Verifiers');
  withRunOptions(group.command('run', { isDefault: true }))
    .description('run each task as a team and as one agent, and grade both with hidden checks')
    .action((options: Options) => withLibrary((library) => run(out, library, 'tasks', options)));
  withRunOptions(group.command('verifier'))
    .description('put good and defective submissions before the checks and the Verifiers')
    .option('--checks-only', "the engine's checks alone, with no model")
    .action((options: Options) =>
      withLibrary((library) => run(out, library, options.checksOnly ? 'checks' : 'verifier', options)),
    );
  withSelection(group.command('check'))
    .description('prove that the graders pass the good submissions, and fail the rest; it needs no model')
    .action((selection: Selection) => withLibrary((library) => check(out, library, selection)));
  group
    .command('report <dir>')
    .description('report on a run as it stands')
    .action((dir: string) => withLibrary((library) => show(out, library, new library.RunFolder(dir))));
}
