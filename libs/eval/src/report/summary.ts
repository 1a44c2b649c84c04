import type { RunRecord, RunSettings } from '../run/run-folder.js';
import { total, type Outcome, type Spending, type Trial } from '../trials/trial.js';
import { median, rateOf, signTest, type Rate } from './statistics.js';

interface Effort {
  /** Those that ended in an error, and those with no result yet. Neither counts in a rate. */
  errors: number;
  open: number;
  /** By every mission, also those that ended in an error. */
  spent: Spending;
  medianSeconds: number | null;
}

export interface ArmSummary extends Effort {
  success: Rate;
  /** Of the results that were handed to the user, those that the grader failed. */
  falseDeliveries: Rate;
  /** The same, among those that a Verifier had passed. */
  falseVerified: Rate;
  undelivered: Rate;
}

export interface Comparison {
  /** Counts of tasks, by the trials that both arms have a score for. */
  teamBetter: number;
  soloBetter: number;
  tied: number;
  p: number;
}

export interface ReviewSummary extends Effort {
  /** Of the submissions with a defect. */
  caughtByChecks: Rate;
  flaggedOnly: Rate;
  /** Of those with a defect that passed the checks. */
  falsePasses: Rate;
  rejectedDefects: Rate;
  /** Of the good submissions. */
  goodFailedByChecks: Rate;
  /** Of the good ones that passed the checks. */
  falseRejections: Rate;
  acceptedGood: Rate;
  /** Of all that passed the checks. */
  noVerdicts: Rate;
}

export interface Report extends RunSettings, Omit<RunRecord, 'settings'> {
  complete: boolean;
  /** What must be said wherever its figures are. */
  warning: string | null;
  arms?: Record<'team' | 'solo', ArmSummary>;
  kinds?: Record<string, Record<'team' | 'solo', Rate>>;
  comparison?: Comparison;
  reviews?: ReviewSummary;
  trials: Trial[];
}

const SCRIPTED =
  'The model was SCRIPTED: its replies were written in advance. These figures are no measure of the quality of any model or team.';

const having = (trials: Trial[], ...outcomes: Outcome[]): Trial[] =>
  trials.filter(({ result }) => result && outcomes.includes(result.outcome));
const scored = (trials: Trial[]): Trial[] =>
  trials.filter(({ result }) => result && result.outcome !== 'error');
const share = (trials: Trial[], outcome: Outcome): Rate =>
  rateOf(having(trials, outcome).length, trials.length);

function effortOf(trials: Trial[]): Effort {
  return {
    errors: having(trials, 'error').length,
    open: trials.filter(({ result }) => !result).length,
    spent: total(trials.flatMap(({ earlier, spent }) => [...earlier, spent])),
    medianSeconds: median(scored(trials).flatMap(({ seconds }) => seconds ?? [])),
  };
}

function armOf(trials: Trial[]): ArmSummary {
  const delivered = having(trials, 'passed', 'wrong');
  return {
    success: share(scored(trials), 'passed'),
    falseDeliveries: share(delivered, 'wrong'),
    falseVerified: share(
      delivered.filter(({ result }) => result?.verified),
      'wrong',
    ),
    undelivered: share(scored(trials), 'undelivered'),
    ...effortOf(trials),
  };
}

/** Repeats of a task are not independent, so each task has one vote. */
function compare(trials: Trial[]): Comparison {
  const leads = Map.groupBy(scored(trials), ({ task }) => task)
    .values()
    .map((ofTask) =>
      [...Map.groupBy(ofTask, ({ repeat }) => repeat).values()].filter(({ length }) => length === 2),
    )
    .filter((pairs) => pairs.length > 0)
    .map((pairs) =>
      having(pairs.flat(), 'passed').reduce((lead, { arm }) => lead + (arm === 'team' ? 1 : -1), 0),
    )
    .toArray();
  const teamBetter = leads.filter((lead) => lead > 0).length;
  const soloBetter = leads.filter((lead) => lead < 0).length;
  return {
    teamBetter,
    soloBetter,
    tied: leads.length - teamBetter - soloBetter,
    p: signTest(teamBetter, soloBetter),
  };
}

function byArm<Summary>(trials: Trial[], summarise: (trials: Trial[]) => Summary) {
  const of = (wanted: string) => summarise(trials.filter(({ arm }) => arm === wanted));
  return { team: of('team'), solo: of('solo') };
}

function tasksOf(trials: Trial[]): Pick<Report, 'arms' | 'kinds' | 'comparison'> {
  const kinds = [...Map.groupBy(trials, ({ kind }) => kind)].toSorted(([a], [b]) => (a < b ? -1 : 1));
  return {
    arms: byArm(trials, armOf),
    kinds: Object.fromEntries(
      kinds.map(([kind, some]) => [kind, byArm(some, (all) => share(scored(all), 'passed'))]),
    ),
    comparison: compare(trials),
  };
}

function reviewsOf(trials: Trial[]): ReviewSummary {
  const defects = scored(trials).filter(({ defect }) => defect !== undefined);
  const good = scored(trials).filter(({ defect }) => defect === undefined);
  const judged = (some: Trial[]) => having(some, 'accepted', 'rejected', 'noVerdict');
  const flagged = defects.filter(({ result }) => result?.flagged && result.outcome !== 'caught');
  return {
    caughtByChecks: share(defects, 'caught'),
    flaggedOnly: rateOf(flagged.length, defects.length),
    falsePasses: share(judged(defects), 'accepted'),
    rejectedDefects: share(judged(defects), 'rejected'),
    goodFailedByChecks: share(good, 'caught'),
    falseRejections: share(judged(good), 'rejected'),
    acceptedGood: share(judged(good), 'accepted'),
    noVerdicts: share(judged(trials), 'noVerdict'),
    ...effortOf(trials),
  };
}

export function summarise({ settings, ...record }: RunRecord, trials: Trial[]): Report {
  return {
    ...settings,
    ...record,
    warning: record.scripted ? SCRIPTED : null,
    complete: scored(trials).length === trials.length,
    ...(settings.mode === 'tasks' ? tasksOf(trials) : { reviews: reviewsOf(trials) }),
    trials,
  };
}
