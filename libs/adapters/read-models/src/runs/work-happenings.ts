import {
  criterionNumber,
  shorten,
  summariseReview,
  type Actor,
  type AttemptReason,
  type Mission,
  type MissionEvent,
  type Plan,
} from '#domain';
import { ENGINE, type Happening } from './documents.js';

const STARTS: Record<AttemptReason, string> = {
  first: 'started',
  rejected: 'is reworking',
  retry: 'is trying again on',
  restart: 'started afresh on',
  revised: 'took up the revised',
  handover: 'took over',
};
const DECISIONS = {
  retry: 'is tried again',
  restart: 'starts afresh',
  drop: 'is dropped',
  escalate: 'goes to a person',
};
const VERDICTS = { pass: 'passed', fail: 'rejected', inconclusive: 'could not judge' };

export const nameOf = (mission: Mission, agent = ''): string =>
  [...mission.spec.team.members, ...mission.former].find(({ id }) => id === agent)?.name ?? agent;
export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
export const listTasks = ({ tasks, protocol }: Plan): string =>
  [protocol?.why, tasks.map(({ title }) => `- ${title}`).join('\n')].filter(Boolean).join('\n\n');

export function sizeOf({ tasks, batch, protocol }: Plan): string {
  if (batch) return countOf(batch.cases.length, 'case');
  const { name, stages = [] } = protocol?.definition ?? {};
  return stages.length > 0
    ? `${countOf(stages.length, 'stage')}, under the protocol “${name ?? ''}”`
    : countOf(tasks.length, 'task');
}

export function subjectOf(mission: Mission, task: string | undefined): string {
  return task === undefined ? 'the deliverable' : `“${shorten(mission.tasks.get(task)?.title ?? task, 120)}”`;
}

function reviewHappening(event: MissionEvent, mission: Mission, actor: Actor): Happening | undefined {
  const review = 'review' in event ? mission.reviews.get(event.review) : undefined;
  if (!review) return undefined;
  const about = { task: review.task, review: review.id };
  const subject = subjectOf(mission, review.task);
  switch (event.type) {
    case 'reviewOpened': {
      const title = actor.kind === 'agent' ? `${nameOf(mission, actor.id)} handed in` : 'A review began of';
      return { kind: 'submission', from: actor, ...about, title: `${title} ${subject}`, text: review.text };
    }
    case 'checksFinished': {
      const failed = event.results.filter(({ passed }) => !passed);
      const title = `The checks ${failed.length > 0 ? 'failed' : 'passed'} on ${subject}`;
      const text = failed.map(({ name, output }) => `${name}\n${output}`).join('\n\n');
      return { kind: 'checks', from: ENGINE, ...about, ok: failed.length === 0, title, text };
    }
    case 'verdictRecorded': {
      const { verdict, findings } = event.verdict;
      const unmet = findings.filter(({ met }) => !met);
      return {
        ...{ kind: 'verdict', from: actor, ...about, thread: event.thread, ok: verdict === 'pass' },
        title: `${nameOf(mission, actor.id)} ${VERDICTS[verdict]} ${subject}`,
        text: unmet
          .map((one) => `Criterion ${criterionNumber(review, one.criterion)}: ${one.note}`)
          .join('\n\n'),
      };
    }
    case 'verifierFailed': {
      const title = `A Verifier failed on ${subject}, which is no rejection`;
      return {
        kind: 'error',
        from: ENGINE,
        ...about,
        thread: event.thread,
        ok: false,
        title,
        text: event.reason,
      };
    }
    case 'reviewClosed': {
      const ok = event.outcome === 'passed';
      if (event.override) {
        const title = `A person overrode the verdict, and ${ok ? 'passed' : 'rejected'} ${subject}`;
        return { kind: 'verdict', from: actor, ...about, ok, title, text: event.override.note };
      }
      if (event.outcome !== 'inconclusive') return undefined;
      const title = `The review of ${subject} is inconclusive`;
      return { kind: 'verdict', from: ENGINE, ...about, ok, title, text: summariseReview(review) };
    }
    default:
      return undefined;
  }
}

/** What becomes of the plan, its tasks and their reviews. `mission` is as it stands after the event. */
export function workHappening(event: MissionEvent, mission: Mission, actor: Actor): Happening | undefined {
  const onTask = (task: string, says: string, more?: Partial<Happening>): Happening => ({
    ...{ kind: 'task', from: ENGINE, task, agent: mission.tasks.get(task)?.worker },
    ...{ title: `${subjectOf(mission, task)} ${says}`, ...more },
  });
  switch (event.type) {
    case 'planAccepted': {
      const title = `Round ${event.round} began, with ${sizeOf(event.plan)}`;
      return { kind: 'plan', from: ENGINE, thread: mission.leader, title, text: listTasks(event.plan) };
    }
    case 'stageStarted': {
      const { stage, round, skipped, note } = event.step;
      const { title = stage, tasks } =
        mission.protocol?.definition.stages.find(({ id }) => id === stage) ?? {};
      const again = round > 1 ? `, ${tasks === 'merge' ? 'level' : 'round'} ${round},` : '';
      return {
        kind: 'notice',
        from: ENGINE,
        title: `The stage “${title}”${again} ${skipped ? 'is skipped' : 'began'}`,
        text: note,
      };
    }
    case 'conflictTaskAdded':
      return onTask(event.task.id, 'was added, since the merge has conflicts');
    case 'attemptStarted': {
      const { task, thread, reason, attempt, note } = event;
      const worker = nameOf(mission, mission.seats.get(thread)?.agent);
      const title = `${worker} ${STARTS[reason]} ${subjectOf(mission, task)}${attempt > 1 ? ` (attempt ${attempt})` : ''}`;
      return { kind: 'task', from: ENGINE, task, thread, title, text: note };
    }
    case 'taskDone':
      return onTask(event.task, 'is done', { ok: true, review: event.review });
    case 'taskStuck':
      return onTask(event.task, event.state === 'failed' ? 'has failed' : 'is blocked', {
        ok: false,
        text: event.obstacle.reason,
      });
    case 'taskDecided':
      return onTask(event.task, DECISIONS[event.decision], { from: actor, text: event.note });
    case 'taskHandedOver':
      return onTask(event.task, `goes to ${nameOf(mission, event.worker)}`, { from: actor });
    case 'taskCancelled':
      return onTask(event.task, 'is cancelled');
    case 'casesCancelled':
      return {
        kind: 'notice',
        from: ENGINE,
        title: `Cancelled ${countOf(event.tasks.length, 'case')} that had not begun`,
      };
    case 'approachChosen':
      return onTask(event.task, 'is the chosen approach', { text: event.note });
    case 'baselineFinished': {
      const failed = event.results.filter(({ passed }) => !passed);
      const title = `On the untouched files, ${failed.length > 0 ? `${countOf(failed.length, 'check')} failed` : 'nothing failed'}`;
      const text = failed.map(({ name, output }) => `${name}\n${output}`).join('\n\n');
      return { kind: 'checks', from: ENGINE, ok: failed.length === 0, title, text };
    }
    case 'roundTimedOut':
      return { kind: 'notice', from: ENGINE, ok: false, title: 'The round ran out of time' };
    case 'checkpointReached':
      return { kind: 'notice', from: ENGINE, title: 'Checkpoint: the verified work is merged' };
    default:
      return reviewHappening(event, mission, actor);
  }
}
