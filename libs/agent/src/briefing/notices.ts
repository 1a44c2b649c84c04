import {
  candidatesOf,
  memberOf,
  shorten,
  unfinishedTasks,
  type Message,
  type Mission,
  type Notice,
  type Seat,
  stageToPlan,
  isFolded,
  isRequired,
  type Task,
} from '#domain';
import { assignment, brief } from './briefs.js';
import { describeFindings } from './findings.js';
import { paragraphs, section, untrusted } from './markdown.js';
import { picture, qualitySignals, roster, verifiedResults } from './picture.js';
import { simulationNotice } from './simulation.js';

function message(mission: Mission, seat: Seat, { from, text }: Message): string {
  if (from.kind !== 'agent') {
    const sender = from.kind === 'person' ? 'the user' : `the ${from.kind}`;
    return paragraphs(`Message from ${sender}:`, text, seat.role === 'leader' && picture(mission));
  }
  const sender = mission.seats.get(from.thread ?? '');
  if (sender?.role === 'leader' && seat.role !== 'verifier')
    return paragraphs('Message from the Leader:', text);
  const role = [sender?.role, sender?.task].filter(Boolean).join(' on task ');
  return paragraphs(
    `Message from ${from.id} (${role}; its address is ${from.thread ?? ''}):`,
    untrusted(text),
  );
}

function attempt(
  mission: Mission,
  seat: Seat,
  { reason, note, review: id }: Extract<Notice, { kind: 'attempt' }>,
): string {
  const review = mission.reviews.get(id ?? '');
  const findings = review?.outcome === 'rejected' && describeFindings(mission, review);
  const leaders = note && `The note that came with this:\n${note}`;
  switch (reason) {
    case 'rejected':
      return paragraphs(
        'Your work was rejected. Your files are as you left them.',
        findings,
        'Put this right, check it, and call submit_work again.',
        memberOf(mission, seat.agent).modes.rag &&
          'If others could make the same mistake, first say how to avoid it with remember.',
      );
    case 'revised':
      return paragraphs(
        'The Leader has changed your task. Keep what still fits. It now reads:',
        assignment(mission, seat.task),
      );
    case 'handover':
      return paragraphs(
        'Another Worker has handed this task to you, with its files so far. Its note:',
        untrusted(note ?? ''),
      );
    case 'restart':
      return paragraphs(
        'This task is being started afresh.',
        leaders,
        findings && `What was wrong with the earlier try:\n\n${findings}`,
      );
    default:
      return paragraphs('Try the task again, and call submit_work.', leaders, findings);
  }
}

function choicesFor(mission: Mission, task: Task): string {
  if (isRequired(mission, task))
    return 'The protocol needs this task as it is. Retry, restart or escalate it with decide_task.';
  return task.case === undefined
    ? 'Decide with decide_task, or change the task with submit_plan.'
    : 'Decide with decide_task. If the task for all cases is at fault, submit the batch again, corrected.';
}

function decide(mission: Mission, id: string): string {
  const task = mission.tasks.get(id);
  if (!task?.obstacle) return `Task ${id} was stuck, and has since moved on.`;
  const { cause, reason } = task.obstacle;
  const review = mission.reviews.get(task.review ?? '');
  const judged = review && (cause === 'rejected' || cause === 'inconclusive');
  const headline = {
    rejected: 'was rejected and has no retries left',
    inconclusive: 'could not be judged: its review was inconclusive',
    gaveUp: 'is blocked, its Worker says',
    loop: 'is blocked: its Worker went round in circles, so the task probably needs to be planned differently',
  }[cause as string];
  return paragraphs(
    `Task ${id} ${headline ?? 'is blocked'}.`,
    judged ? describeFindings(mission, review) : untrusted(reason),
    !isFolded(task) && picture(mission),
    choicesFor(mission, task),
  );
}

function reminder(mission: Mission, seat: Seat): string {
  const opening = 'You stopped, but the next move is yours, and plain text does not make it.';
  if (seat.role === 'verifier') return `${opening} Gather evidence, then call submit_verdict.`;
  if (seat.role === 'consultant') return 'Give your answer now, in plain text.';
  if (seat.role !== 'leader') return `${opening} Go on, and call submit_work or report_blocked.`;
  if (!mission.spec.team.runtime) return `${opening} Go on, and call finish_mission or fail_mission.`;
  if (stageToPlan(mission)) return paragraphs(opening, picture(mission));
  const stuck = unfinishedTasks(mission).length > 0;
  const moves = stuck
    ? 'Call decide_task for each blocked or failed task, or change it with submit_plan.'
    : 'Call submit_plan to have work done, or finish_mission to give the answer. You may also call ask_user, sleep or fail_mission.';
  return paragraphs(`${opening} ${moves}`, picture(mission));
}

function deliveryReturned(mission: Mission, id: string): string {
  const review = mission.reviews.get(id);
  const cure = mission.spec.team.runtime
    ? 'If the files are at fault, add tasks with submit_plan. If only the text is, call finish_mission with a better one.'
    : 'Put this right, and call finish_mission again.';
  return paragraphs(
    review?.outcome === 'inconclusive'
      ? 'The deliverable could not be judged.'
      : 'The deliverable was rejected.',
    review && describeFindings(mission, review),
    picture(mission),
    `${cure} Tries left: ${mission.spec.team.limits.repairs + 1 - mission.tally.deliveries}.`,
  );
}

/** Undefined for a notice that only steers the thread. */
export function noticeText(mission: Mission, seat: Seat, notice: Notice): string | undefined {
  switch (notice.kind) {
    case 'brief':
      return brief(mission, seat);
    case 'attempt':
      return attempt(mission, seat, notice);
    case 'message':
      return message(mission, seat, notice.message);
    case 'bounced':
      return `Your message to ${notice.message.to} could not be delivered, since that thread ended first: "${shorten(notice.message.text, 200)}"`;
    case 'reminder':
      return reminder(mission, seat);
    case 'decide':
      return decide(mission, notice.task);
    case 'checkpoint':
      return paragraphs(
        'Checkpoint: no task is left to run, and the verified files are merged into your workspace.',
        section('Verified results', verifiedResults(mission)),
        picture(mission),
        stageToPlan(mission)
          ? 'The protocol goes on once you have.'
          : candidatesOf(mission).length > 0
            ? `These are alternatives, and none is merged yet: ${candidatesOf(mission)
                .map(({ id }) => id)
                .join(', ')}. Compare them with read_result, then call choose_approach.`
            : 'If the goal is met, call finish_mission. If not, plan what is missing.',
      );
    case 'planReturned':
      return paragraphs(
        `The user did not approve your plan, and none of it has started.`,
        notice.comment && `Their comment:\n${notice.comment}`,
        picture(mission),
      );
    case 'deliveryReturned':
      return deliveryReturned(mission, notice.review);
    case 'woke':
      return paragraphs(
        `You are awake. ${notice.reason} It is now ${new Date().toISOString()}.`,
        picture(mission),
      );
    case 'published':
      return `The result is verified and published. It is now ${new Date().toISOString()}. Call sleep until cycle ${mission.cycle} is due.`;
    case 'settingsChanged':
      return paragraphs(
        'The user has changed what the mission is judged by.',
        qualitySignals(mission),
        seat.role === 'leader' && picture(mission),
      );
    case 'teamChanged':
      return paragraphs(
        'The user has changed the team. Tasks that have begun keep their members.',
        roster(mission),
      );
    case 'worldEvent':
    case 'simulationChanged':
    case 'pollClosed':
      return simulationNotice(mission, notice);
    case 'helperEnded':
      return paragraphs(
        `${notice.agent} (${notice.thread}) ${notice.ok ? 'has finished. Nobody has verified this' : 'could not do it'}:`,
        untrusted(shorten(notice.text, 20_000)),
        notice.snapshot !== undefined && 'Its changes are merged into your workspace.',
      );
    default:
      return undefined;
  }
}
