import {
  isRepositoryWork,
  producersFor,
  type CheckResult,
  type Mission,
  type Seat,
  type Survey,
} from '#domain';
import { bullets, paragraphs, section, untrusted } from './markdown.js';

function baselineLine({ name, passed, fault, failures = [] }: CheckResult): string {
  if (passed) return `${name}: passes`;
  if (fault) return `${name}: could not run. ${fault.split('\n', 1)[0] ?? ''}`;
  return `${name}: FAILS already${failures.length > 0 ? `, in: ${failures.slice(0, 20).join('; ')}` : ''}`;
}

export function baselineSection({ baseline = [] }: Mission): string {
  return section(
    'The checks on the untouched files',
    baseline.length > 0 && untrusted(bullets(baseline.map(baselineLine))),
    baseline.some(({ passed }) => !passed) &&
      'A check must pass whether or not it failed before. A failure that is no part of the goal is for the Leader to plan for, or to put to the user.',
  );
}

function commandsSection({ commands, notes }: Survey, asks: boolean): string {
  const missing = (['test', 'lint', 'build', 'format'] as const).filter(
    (kind) => !commands.some((found) => found.kind === kind),
  );
  return section(
    "The repository's commands",
    bullets([
      ...commands.map(({ kind, command, source }) => `${kind}: ${command} (from ${source})`),
      ...notes,
    ]),
    missing.length > 0 && `None was found for: ${missing.join(', ')}.`,
    asks &&
      missing.includes('test') &&
      'Before you plan a change to code, find how it is tested in the README or the CI files, or else call ask_user.',
  );
}

/** For the Leader, and for whoever does or judges work on the repository. */
export function repositorySections(mission: Mission, seat: Seat): string {
  const { survey, checks } = mission.spec;
  const leads = seat.role === 'leader';
  if (!survey || !(leads || isRepositoryWork(mission, producersFor(mission, seat)))) return '';
  const { instructions, nestedInstructions } = survey;
  return paragraphs(
    section(
      "The repository's AGENTS.md",
      instructions &&
        'Its rules on how to work in this repository bind the team, within its permissions and the goal.',
      instructions?.replace(/^/gm, '> '),
      nestedInstructions.length > 0 &&
        `Each of these adds rules for its own folder, so read it before you touch files there: ${nestedInstructions.map((path) => JSON.stringify(path)).join(', ')}`,
    ),
    commandsSection(survey, leads && checks.length === 0),
    !leads && baselineSection(mission),
  );
}
