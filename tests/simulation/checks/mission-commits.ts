// What must hold at each commit of the mission. The product's `Auditor` adds the rules of G2, G3 and G11 for a log.
import { BOUNDS, committed, covers, hasWork, isEarly, stageOf, sum, tasksIn } from '#domain';
import { BROKEN, CHECK, TAMPERED } from '../ports/workspaces.ts';

/** Judged by the files and by what the tools really gave, and not by what the log says of them. */
function checkPass(world, review) {
  if (!review || review.override) return;
  const broken = [...world.workspaces.files(review.snapshot).values()].some(({ text }) =>
    text.includes(BROKEN),
  );
  world.must('G3', !(broken && review.checks.includes(CHECK)), 'files that fail their check were passed');
  for (const { id } of review.panel.flatMap(
    ({ verdict }) => verdict?.findings.flatMap(({ evidence }) => evidence) ?? [],
  ))
    world.must(
      'G3',
      !world.evidence.get(id)?.includes(TAMPERED),
      'a pass rests on files that its Verifier changed',
    );
}

function checkAttempt(world, { task: id, reason }) {
  const { mission } = world;
  const { limits } = mission.spec.team;
  const task = mission.tasks.get(id);
  world.must('G2', !isEarly(mission, task), 'a task ran before its stage');
  if (reason === 'first') {
    const done = task.dependsOn.every((other) => mission.tasks.get(other).state === 'done');
    const atOnce = tasksIn(mission, 'producing', 'verifying').length;
    world.must('G2', done, 'a task started on unverified work');
    world.must('G8', atOnce <= limits.membersAtOnce, 'too many tasks ran at once');
    if (task.dependsOn.length > 0) world.reach('dependent task');
    if (atOnce > 1) world.reach('parallel tasks');
  }
  if (reason !== 'rejected') return;
  const { override, checkResults, panel, base } = mission.reviews.get(task.review);
  const faulted =
    checkResults?.some(({ passed }) => !passed) || panel.some(({ verdict }) => verdict?.verdict === 'fail');
  world.must('G4', override ?? faulted, 'a retry was spent though nobody found fault');
  world.must('G8', task.rejections <= (stageOf(mission, id)?.attempts ?? limits.retries), 'too many retries');
  world.must('G3', task.base === base, 'rejected changes are hidden from the next review');
}

function checkEvent(world, before, event, commit) {
  const { mission, threads, effects } = world;
  switch (event.type) {
    case 'reviewClosed':
      if (event.outcome === 'void' && event.review === before.delivery && commit.actor.kind === 'person')
        world.withdrawn += 1;
      return event.outcome === 'passed' && checkPass(world, mission.reviews.get(event.review));
    case 'attemptStarted':
      return checkAttempt(world, event);
    case 'verifierFailed': {
      const { task } = before.reviews.get(event.review);
      const { panel = [], checkResults } = mission.reviews.get(event.review) ?? {};
      const judged =
        panel.some(({ verdict }) => verdict?.verdict === 'fail') ||
        checkResults?.some(({ passed }) => !passed);
      const same = mission.tasks.get(task)?.rejections <= before.tasks.get(task)?.rejections;
      return world.must(
        'G4',
        task === undefined || judged || same,
        "a Verifier's fault cost the Worker a retry",
      );
    }
    case 'threadAdmitted':
      world.must('G10', !before?.stopping, 'a thread was admitted after a stop');
      return event.admission.brief && effects.tookEffect(event.admission.brief, commit);
    case 'messageSent':
      return effects.tookEffect(event.message.text, commit);
    case 'requestClosed':
      return event.answer === 'approved' && effects.approved(before.requests.get(event.request), commit);
    case 'budgetRenewed':
      world.renewed = sum(
        world.renewed,
        before.spent,
        ...commit.events.flatMap(({ report }) => report?.spent ?? []),
      );
      return undefined;
    case 'missionEnded':
      world.must('G7', event.outcome === 'delivered' || event.reason, 'it ended with no reason');
      if (!['stopped', 'failed'].includes(event.outcome)) return undefined;
      return world.must(
        'G10',
        threads.values().every(({ turn }) => !turn),
        'a turn outlasts the stop',
      );
    default:
      return undefined;
  }
}

export function checkMissionCommit(world, before, commit) {
  const { mission, threads } = world;
  for (const event of commit.events) checkEvent(world, before, event, commit);
  const { tally, spec } = mission;
  const { limits } = spec.team;
  world.must(
    'G6',
    covers(sum(spec.budget, world.overrun), committed(mission)),
    'more is spent and lent than the cap',
  );
  world.must('G8', tally.spawns <= limits.maxSpawns, 'too many spawns');
  world.must('G8', tally.messages <= limits.maxMessages, 'too many messages');
  world.must('G8', tally.rounds <= limits.maxRounds, 'too many rounds');
  // A deliverable that a new plan or a person withdraws has to be handed in again, even if it was the last try.
  world.must(
    'G8',
    tally.deliveries <= limits.repairs + 1 + tally.rounds + world.withdrawn,
    'too many repairs',
  );
  for (const seat of mission.seats.values()) {
    const { status, parent, thread } = seat;
    world.must('G8', seat.depth <= limits.spawnDepth, 'helpers are nested too deep');
    world.must('G8', seat.reminders <= BOUNDS.reminders, 'too many reminders');
    world.must('G10', !mission.stopping || ['killed', 'closed'].includes(status), 'a stop missed a thread');
    if (status === 'open' && parent)
      world.must('G10', mission.seats.get(parent).status === 'open', 'a helper outlives its parent');
    world.must(
      'G10',
      !threads.get(thread)?.turn || hasWork(seat),
      'a thread has a turn that the mission does not know of',
    );
  }
  for (const { kind, task } of mission.requests.values()) {
    if (kind !== 'escalation' || !task) continue;
    const stuck = ['blocked', 'failed'].includes(mission.tasks.get(task).state);
    world.must('G7', stuck, 'a person is asked about a task that is not stuck');
  }
}
