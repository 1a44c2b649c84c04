import pLimit from 'p-limit';
import { MusterlogError, RefusalError } from '#client';
import { EvalError } from '../eval-error.js';
import { checkSuite } from '../grading/check-suite.js';
import { withGrader, type Grader } from '../grading/grader.js';
import { describeOutcome } from '../report/figures.js';
import { playerScript } from '../trials/player.js';
import { runTrial, type Bench } from '../trials/run-trial.js';
import { isScripted } from './is-scripted.js';
import { ownSettings, withOwnStack } from './own-stack.js';
import type { Plan, Planned } from './plan.js';

interface Watcher {
  signal: AbortSignal;
  report: (line: string) => void;
}

/** So many errors in a row show a fault that the remaining trials would only pay for. */
const ERRORS_IN_A_ROW = 3;

/** Before anything is paid: the graders are out of sight, and each tells its reference from the untouched task. */
async function preflight({ open, settings }: Plan, grader: Grader): Promise<void> {
  const tasks = [...new Set(open.map(({ task }) => task))];
  await grader.requireHidden([...new Set(tasks.flatMap(({ hidden }) => hidden))]);
  if (settings.mode !== 'tasks') return;
  const references = tasks.map((task) => ({
    ...task,
    chosen: task.submissions.filter(({ defect }) => defect === undefined).slice(0, 1),
  }));
  const fault = (await checkSuite(grader, references)).find(({ ok }) => !ok);
  if (fault) {
    const did = { passed: 'passes', failed: 'fails', broken: 'cannot run on' }[fault.outcome];
    const subject = fault.submission === null ? 'the untouched task' : `its solution "${fault.submission}"`;
    throw new EvalError(
      `The grader of ${fault.task} ${did} ${subject}, so nothing was run.\n${fault.output}`,
    );
  }
}

async function runAll(bench: Bench, report: Watcher['report']): Promise<string | undefined> {
  const { open, finished, concurrency, folder } = bench.plan;
  let halt: string | undefined;
  let [done, errors] = [finished, 0];

  async function run(planned: Planned): Promise<void> {
    const { trial } = planned;
    if (halt !== undefined && !trial.begun) return;
    const outage = await runTrial(bench, planned).catch(async (error: unknown) => {
      const isRefused =
        error instanceof RefusalError || (error instanceof MusterlogError && error.code === 'BAD_USER_INPUT');
      if (!isRefused || trial.mission) throw error;
      trial.result = { outcome: 'error', detail: `The mission could not start. ${error.message}` };
      await folder.saveTrial(trial);
      return undefined;
    });
    halt ??= outage;
    if (!trial.result) return;
    const isError = trial.result.outcome === 'error';
    report(`[${++done}/${finished + open.length}] ${trial.id}: ${describeOutcome(trial)}`);
    errors = isError ? errors + 1 : 0;
    if (errors >= ERRORS_IN_A_ROW)
      halt ??= `${errors} trials in a row ended in an error. ${trial.result.detail}`;
  }

  // Missions that a stop left open all go on at once, and are all attended at once.
  const begun = open.filter(({ trial }) => trial.begun).length;
  const limit = pLimit(Math.max(concurrency, begun));
  const failed = new AbortController();
  bench = { ...bench, signal: AbortSignal.any([bench.signal, failed.signal]) };
  await limit.map(open, async (planned) => {
    if (!bench.signal.aborted) await run(planned).catch((error: unknown) => failed.abort(error));
  });
  bench.signal.throwIfAborted();
  return halt;
}

/** @returns Why it had to stop with trials left, if it did. */
export async function runEval(plan: Plan, { signal, report }: Watcher): Promise<string | undefined> {
  const { folder, record, settings, open } = plan;
  if (open.length === 0) return undefined;
  const env = ownSettings(plan.env, folder.stackHome);
  return withGrader({ env: plan.env, signal }, async (grader) => {
    await preflight(plan, grader);
    const scripted = await Promise.all(settings.models.map((model) => isScripted(model, env)));
    await folder.saveRecord({ ...record, scripted: record.scripted || scripted.includes(true) });
    const script = playerScript((id) => {
      const { task, submission } = open.find(({ trial }) => trial.id === id) ?? {};
      return task && submission && { task, submission };
    });
    report(`Starting a stack of its own in ${folder.path}`);
    return withOwnStack({ env, script, report }, async (client) => {
      // Only now is the folder known to be this command's alone.
      for (const { trial } of open) await folder.saveTrial(trial);
      return runAll({ plan, client, grader, signal }, report);
    });
  });
}
