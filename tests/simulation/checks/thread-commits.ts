// What only this simulation can know of a thread's commit. The rules about the log alone are shared.
import { chargeOf, covers, less, OUTCOME_UNKNOWN, sum } from '#domain';
import { invariants } from '../shared.ts';

function checkSettlement(world, { call }, event) {
  const charge = chargeOf(event);
  if (!call || covers(call.reserved, charge)) return;
  world.must('G6', event.overrun, 'a report above its reservation was not marked');
  world.overrun = sum(world.overrun, less(charge, call.reserved));
  world.reach('overrun');
}

/** `writer` is the process that sent the commit, which only the simulation knows. */
export function checkThreadCommit(world, before, commit, writer) {
  const { effects } = world;
  const thread = world.threads.get(commit.aggregate.id);
  world.apply(() => invariants.checkThreadCommit(world, before, thread, commit.events));
  const owner = effects.ownerOf(thread.id) ?? (commit.events[0].type === 'turnClaimed' ? writer : undefined);
  if (commit.actor.kind === 'agent')
    world.must('G5', owner === writer, 'a runner wrote after it was replaced');
  for (const event of commit.events) {
    if (event.type === 'turnClaimed') effects.changeOwner(thread.id, writer);
    if (event.type === 'turnEnded' || event.type === 'turnReleased')
      effects.changeOwner(thread.id, undefined);
    if (event.type === 'callStarted') effects.reserved(thread, writer);
    if (event.type === 'callAnswered' || event.type === 'summaryAnswered')
      checkSettlement(world, before, event);
    if (event.type === 'callAnswered') effects.replied(thread, event.reply);
    if (event.type === 'toolStarted') effects.toolStarted(thread, event.key, writer);
    if (event.type !== 'toolFinished') continue;
    const { evidence, output, key } = event.outcome;
    if (evidence) world.evidence.set(evidence.id, output);
    if (output === OUTCOME_UNKNOWN) world.reach('outcome unknown');
    const cutShort =
      commit.actor.kind !== 'agent' && before.batch?.some((one) => one.key === key && one.started);
    world.must(
      'G5',
      !cutShort || output === OUTCOME_UNKNOWN,
      'an agent was not told that an outcome is unknown',
    );
  }
}
