// What only this simulation can know of a mission's commit. The rules about the log alone are shared.
import { contextOf } from '#domain';
import { BROKEN, CHECK, TAMPERED } from '../ports/workspaces.ts';
import { invariants } from '../shared.ts';

/** Judged by the files and by what the tools really gave, and not by what the log says of them. */
function checkPass(world, review) {
  if (!review || review.override) return;
  const broken = [...world.workspaces.files(review.snapshot).values()].some(({ text }) =>
    text.includes(BROKEN),
  );
  world.must('G3', !(broken && review.checks.includes(CHECK)), 'files that fail their check were passed');
  const findings = review.panel.flatMap(({ verdict }) => verdict?.findings ?? []);
  for (const { id } of findings.flatMap(({ evidence }) => evidence))
    world.must(
      'G3',
      !world.evidence.get(id)?.includes(TAMPERED),
      'a pass rests on files that its Verifier changed',
    );
}

export function checkMissionCommit(world, before, commit) {
  const { mission, effects } = world;
  const { events } = commit;
  world.apply(() => invariants.checkMissionCommit(world, before, { events, context: contextOf(commit) }));
  for (const event of events) {
    const { type } = event;
    if (type === 'reviewClosed' && event.outcome === 'passed')
      checkPass(world, mission.reviews.get(event.review));
    if (type === 'threadAdmitted') effects.tookEffect(event.admission.brief, commit);
    if (type === 'messageSent') effects.tookEffect(event.message.text, commit);
    if (type === 'requestClosed' && event.answer === 'approved')
      effects.approved(before.requests.get(event.request), commit);
    if (type === 'attemptStarted' && mission.tasks.get(event.task).dependsOn.length > 0)
      world.reach('dependent task');
  }
  if (events.filter(({ type }) => type === 'attemptStarted').length > 1) world.reach('parallel tasks');
}
