import type { Actor } from '../log/commit.js';
import type { OfType } from '../log/decider.js';
import type { MissionEvent } from '../mission/events.js';
import { reviewOf, taskOf, unfinishedTasks } from '../mission/lookups.js';
import type { Submission } from '../mission/review.js';
import type { Mission, Result } from '../mission/state.js';
import { builtInCheck } from '../team/built-in-checks.js';
import { faultsIf, type Fault } from './fault.js';
import { isMaskedCopy } from '../secrets/masker.js';

// These restate the guarantees, and on purpose share no rule with the decider whose log they judge.

/** A submission is judged by all that was asked of it. The decider itself deals with two of the checks. */
function submissionFaults(mission: Mission, id: string, submission: Submission): Fault[] {
  const task = submission.task === undefined ? undefined : taskOf(mission, submission.task);
  const criteria = task?.criteria ?? mission.criteria.map(({ text }) => text);
  const checks = (task ?? mission.spec).checks.filter(
    (check) => !['summary', 'recheck'].includes(builtInCheck(check)?.name ?? ''),
  );
  const missing = [
    ...criteria.filter(
      (text) => !submission.criteria.some((criterion) => isMaskedCopy(criterion.text, text)),
    ),
    ...checks.filter((check) => !submission.checks.includes(check)),
  ];
  return faultsIf(
    'G3',
    [submission.criteria.length === 0, `${id} has no criteria.`],
    ...missing.map((text): [boolean, string] => [true, `${id} leaves out "${text}", which was required.`]),
  );
}

function passFaults(
  mission: Mission,
  { review: id, override }: OfType<MissionEvent, 'reviewClosed'>,
  actor: Actor,
): Fault[] {
  if (override)
    return faultsIf('G2', [
      actor.kind !== 'person' || actor.id !== override.by,
      `${id} is overridden in the name of ${override.by}, but by the ${actor.kind} ${actor.id}.`,
    ]);
  const { panel, checks, checkResults = [], outcome } = reviewOf(mission, id);
  const unrun = checks.filter((check) => !checkResults.some(({ name }) => name === check));
  const failed = checkResults.filter(({ passed }) => !passed).map(({ name }) => name);
  return [
    ...faultsIf(
      'G2',
      [outcome !== undefined, `${id} was closed again as passed, and no person overrode it.`],
      [
        panel.length === 0 || panel.some(({ verdict }) => verdict?.verdict !== 'pass'),
        `${id} passed without a pass from each of its Verifiers.`,
      ],
    ),
    ...faultsIf(
      'G3',
      [unrun.length > 0, `${id} passed, though "${unrun.join('", "')}" never ran.`],
      [failed.length > 0, `${id} passed, though "${failed.join('", "')}" failed.`],
    ),
  ];
}

function resultFaults(mission: Mission, { verification, review: id, snapshot, text }: Result): Fault[] {
  if (verification === 'unverified')
    return faultsIf('G2', [
      mission.tasks.size + mission.criteria.length + mission.spec.checks.length > 0,
      'The result was not verified, though the mission has tasks, criteria or checks.',
    ]);
  const review = mission.reviews.get(id ?? '');
  if (review?.outcome !== 'passed' || review.id !== mission.delivery)
    return [{ kind: 'G2', message: 'The result has no pass.' }];
  const overridden = mission.reviews
    .values()
    .some(({ override, outcome }) => override && outcome === 'passed');
  return [
    ...faultsIf(
      'G2',
      [unfinishedTasks(mission).length > 0, 'The result was published with tasks unfinished.'],
      [overridden && verification !== 'overridden', 'The result hides that a person overrode a verdict.'],
    ),
    ...faultsIf(
      'G3',
      [snapshot !== review.snapshot, `The result has other files than those that ${review.id} passed.`],
      [
        !isMaskedCopy(text, review.text),
        `The result has another text than the one that ${review.id} passed.`,
      ],
      [
        !review.override && review.revision !== mission.criteriaRevision,
        'The result was judged by criteria that had changed since.',
      ],
    ),
  ];
}

/** Judges any event but a verdict, by the state just before it. */
export function missionFaults(mission: Mission, event: MissionEvent, actor: Actor): Fault[] {
  switch (event.type) {
    case 'missionStarted':
      return [{ kind: 'log', message: 'The mission starts a second time.' }];
    case 'reviewOpened':
      return submissionFaults(mission, event.review, event.submission);
    case 'checksFinished':
      return faultsIf('G3', [
        actor.kind !== 'engine' || !mission.jobs.has(event.review),
        `The results of the checks of ${event.review} are not from a run that the engine ordered.`,
      ]);
    case 'reviewClosed':
      return event.outcome === 'passed' ? passFaults(mission, event, actor) : [];
    case 'taskDone':
      return faultsIf('G2', [
        mission.reviews.get(event.review)?.outcome !== 'passed' ||
          taskOf(mission, event.task).review !== event.review,
        `Task ${event.task} is done without a pass of its latest submission.`,
      ]);
    case 'resultPublished':
      return resultFaults(mission, event.result);
    case 'missionEnded':
      return faultsIf('G2', [
        event.outcome === 'delivered' && (mission.result?.verification ?? 'unverified') === 'unverified',
        'The mission is delivered without a result that was passed.',
      ]);
    case 'requestClosed':
      return faultsIf('G11', [
        event.answer === 'approved' && actor.kind !== 'person',
        `${event.request} was approved by the ${actor.kind} ${actor.id}, and not by a person.`,
      ]);
    default:
      return [];
  }
}
