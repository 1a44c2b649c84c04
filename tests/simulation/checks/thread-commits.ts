import { chargeOf, covers, less, loanKey, OUTCOME_UNKNOWN, sum } from '#domain';

/** Providers refuse a conversation in which a tool call has no result, or that ends with the model's words. */
function isSendable(transcript) {
  const paired = transcript.every(
    (entry, index) => (entry.results?.length ?? 0) === (transcript[index - 1]?.reply?.toolCalls.length ?? 0),
  );
  return paired && transcript.at(-1).kind !== 'reply';
}

function checkCall(world, thread, { kind, reserved }) {
  const loan = world.mission.loans.get(loanKey(thread.id, thread.turnNumber));
  world.must(
    'G6',
    loan && covers(loan, sum(thread.turn.spent, reserved)),
    'a call was started beyond its loan',
  );
  if (kind === 'summary') return;
  world.must('G9', thread.inbox.length === 0, 'a request leaves mail out');
  world.must('G5', isSendable(thread.transcript), 'the transcript is one that a provider would refuse');
}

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
  world.must('G10', !before?.closed, 'a closed thread was written to');
  world.must('G8', (thread.turn?.steps ?? 0) <= thread.limits.stepsPerTurn, 'a turn took too many steps');
  if (commit.actor.kind === 'agent')
    world.must('G5', effects.ownerOf(thread.id) === writer, 'a runner wrote after it was replaced');
  for (const event of commit.events) {
    if (event.type === 'turnClaimed') effects.changeOwner(thread.id, writer);
    if (event.type === 'turnEnded' || event.type === 'turnReleased')
      effects.changeOwner(thread.id, undefined);
    if (event.type === 'callStarted') {
      checkCall(world, thread, event.call);
      effects.reserved(thread, writer);
    }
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
