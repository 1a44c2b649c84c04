import { count, describeRate, dollars, seconds, whole } from './figures.js';
import type { Rate } from './statistics.js';
import type { ArmSummary, Comparison, Report, ReviewSummary } from './summary.js';

export interface Cell {
  text: string;
  /** For a page to draw. */
  rate?: Rate;
}

/** A part of a report, the same in a terminal and on a page. A table's first row is its head. */
export interface Section {
  title: string;
  rows: Cell[][];
  notes: string[];
}

const SIGNIFICANT = 0.05;
const INTERVALS = 'In brackets are 95% Wilson intervals.';

const row = (...cells: (string | Rate)[]): Cell[] =>
  cells.map((cell) => (typeof cell === 'string' ? { text: cell } : { text: describeRate(cell), rate: cell }));

function effortRows(...columns: (ArmSummary | ReviewSummary)[]): Cell[][] {
  return [
    row('Errors, not scored', ...columns.map(({ errors }) => whole(errors))),
    row('Model calls', ...columns.map(({ spent }) => whole(spent.modelCalls))),
    row('Tokens', ...columns.map(({ spent }) => whole(spent.tokens))),
    row('Cost', ...columns.map(({ spent }) => dollars(spent.usd))),
    row('Median time', ...columns.map(({ medianSeconds }) => seconds(medianSeconds))),
  ];
}

function describeComparison({ teamBetter, soloBetter, tied, p }: Comparison, scripted: boolean): string {
  const counts = `The team did better on ${count(teamBetter, 'task')}, one agent on ${whole(soloBetter)}, and they tied on ${whole(tied)}.`;
  if (scripted) return counts;
  const test = `sign test, p ${p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`}`;
  return p < SIGNIFICANT
    ? `${counts} That favours ${teamBetter > soloBetter ? 'the team' : 'one agent'} (${test}).`
    : `${counts} That does not show a difference (${test}).`;
}

function taskSections({ arms, kinds = {}, comparison, scripted, trials }: Report): Section[] {
  if (!arms || !comparison) return [];
  const { team, solo } = arms;
  const perSuccess = ({ spent, success }: ArmSummary) =>
    success.count === 0 ? '–' : dollars(spent.usd === null ? null : spent.usd / success.count);
  const repeats = trials.some(({ repeat }) => repeat > 1);
  return [
    {
      title: 'A team against one agent',
      rows: [
        row('Measure', 'Team', 'One agent'),
        row('Success', team.success, solo.success),
        row('False deliveries, of those delivered', team.falseDeliveries, solo.falseDeliveries),
        row('False deliveries, of those verified', team.falseVerified, solo.falseVerified),
        row('Not delivered', team.undelivered, solo.undelivered),
        ...effortRows(team, solo),
        row('Cost for each success', perSuccess(team), perSuccess(solo)),
      ],
      notes: [
        describeComparison(comparison, scripted),
        repeats
          ? `${INTERVALS} They count repeats as independent, and so are too narrow for other tasks.`
          : INTERVALS,
      ],
    },
    {
      title: 'Success by kind',
      rows: [
        row('Kind', 'Team', 'One agent'),
        ...Object.entries(kinds).map(([kind, rates]) => row(kind, rates.team, rates.solo)),
      ],
      notes: [],
    },
  ];
}

function reviewSections({ reviews, mode, labels }: Report): Section[] {
  if (!reviews) return [];
  const checks = {
    title: "The engine's checks, with no model",
    rows: [
      row('Measure', 'Submissions'),
      row('Defects caught', reviews.caughtByChecks),
      row('Defects flagged, but let through', reviews.flaggedOnly),
      row('Good submissions failed', reviews.goodFailedByChecks),
    ],
    notes: [INTERVALS, ...(labels === undefined ? [] : [`Labels: ${labels}`])],
  };
  const verifiers = {
    title: 'The Verifiers, on what passed those checks',
    rows: [
      row('Measure', 'Submissions'),
      row('False passes, of defects', reviews.falsePasses),
      row('Rejected, of defects', reviews.rejectedDefects),
      row('False rejections, of good ones', reviews.falseRejections),
      row('Passed, of good ones', reviews.acceptedGood),
      row('No verdict, of all', reviews.noVerdicts),
      ...effortRows(reviews),
    ],
    notes: ['The Leader and the Worker were played from the suite, and cost nothing.'],
  };
  return mode === 'verifier' ? [checks, verifiers] : [checks];
}

function runSection({
  suite,
  models,
  team,
  budget,
  limits,
  timeLimitSeconds,
  startedAt,
  trials,
}: Report): Section {
  const open = trials.filter(({ result }) => !result).length;
  const errors = trials.filter(({ result }) => result?.outcome === 'error');
  const changed = Object.entries(limits).map(([name, value]) => `${name}=${String(value)}`);
  return {
    title: 'The run',
    rows: [
      row(
        'Suite',
        `${suite}: ${count(new Set(trials.map(({ task }) => task)).size, 'task')}, ${count(trials.length, 'trial')}`,
      ),
      row('Model', models.join(', ') || 'none'),
      row('Team', team ?? "each task's own"),
      row(
        'Each mission',
        [`${whole(budget.tokens)} tokens`, dollars(budget.usd), seconds(timeLimitSeconds), ...changed].join(
          ', ',
        ),
      ),
      row('Begun', startedAt),
    ],
    notes: [
      ...(open > 0 ? [`Incomplete: ${count(open, 'trial')} left. The same command goes on with them.`] : []),
      ...[...Map.groupBy(errors, ({ result }) => result?.detail.slice(0, 300).toWellFormed() ?? '')]
        .slice(0, 5)
        .map(([detail, some]) => `Not scored, ${count(some.length, 'trial')}: ${detail}`),
    ],
  };
}

export const sectionsOf = (report: Report): Section[] => [
  ...taskSections(report),
  ...reviewSections(report),
  runSection(report),
];
