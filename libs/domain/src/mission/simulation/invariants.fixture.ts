// The guarantees as rules about states and events. `tests/simulation` holds the whole engine to these too.
// A world gives `mission`, `threadOf(id)`, `eventsOf(id)`, the keys of `threads`, and the sums that are read here.
import assert from 'node:assert/strict';
import {
  BOUNDS,
  committed,
  covers,
  hasWork,
  missionDecider,
  sum,
  tasksIn,
  isEarly,
  runningProtocol,
  stageOf,
} from '../../index.js';

/** Judged from the Verifiers' own threads, and not from what the mission was told about them. */
function checkPass(world, review) {
  assert.equal(review.outcome, 'passed', 'G2: accepted with no pass');
  if (review.override) return assert.equal(review.override.by, 'admin', 'G2: overridden by no person');
  assert.ok(review.panel.length > 0, 'G2: passed by nobody');
  if (review.checks.length > 0) assert.ok(review.checkResults, 'G3: passed with its checks not run');
  assert.ok(!review.checkResults?.some(({ passed }) => !passed), 'G3: passed with a failed check');
  for (const { thread, verdict } of review.panel) {
    const { profile, evidence: gathered } = world.threadOf(thread);
    assert.equal(verdict?.verdict, 'pass', 'G2: a Verifier did not pass it');
    assert.ok(profile.role === 'verifier' && !review.producers.includes(profile.agent), 'G2: self-approval');
    for (const { id } of review.criteria) {
      const findings = verdict.findings.filter(({ criterion }) => criterion === id);
      assert.ok(findings.length > 0 && findings.every(({ met }) => met), 'G3: a criterion is not met');
      const cited = findings.flatMap(({ evidence }) => evidence);
      const sound = ({ id }) =>
        gathered.some((own) => own.id === id && !own.flaw && own.snapshot === review.snapshot);
      assert.ok(cited.length > 0 && cited.every(sound), 'G3: a criterion has no sound evidence');
    }
  }
}

function checkResult(world, before, { events, context }, { verification, review: id, snapshot }) {
  if (verification === 'unverified')
    return assert.equal(before.tasks.size + before.criteria.length, 0, 'G2: not verified');
  // A cycle forgets its reviews in the commit that publishes it.
  const upTo = events.slice(
    0,
    events.findIndex(({ type }) => type === 'resultPublished'),
  );
  const mission = upTo.reduce((state, event) => missionDecider.evolve(state, event, context), before);
  const review = mission.reviews.get(id);
  checkPass(world, review);
  assert.equal(snapshot, review.snapshot, 'G2: other files were delivered than the verified ones');
  if (mission.spec.team.runtime)
    assert.equal(snapshot, mission.snapshot, 'G2: other files were delivered than the merged ones');
  if (!review.override) assert.equal(review.revision, mission.criteriaRevision, 'G3: judged by old criteria');
  const overridden = [...mission.reviews.values()].some((any) => any.override && any.outcome === 'passed');
  if (overridden) assert.equal(verification, 'overridden', 'G2: an override is not declared');
}

function checkEvent(world, before, commit, event) {
  const { mission } = world;
  const {
    events,
    context: { actor },
  } = commit;
  if (event.type === 'taskDone') checkPass(world, mission.reviews.get(event.review));
  if (event.type === 'resultPublished') checkResult(world, before, commit, event.result);
  if (event.type === 'attemptStarted' && event.reason === 'rejected') {
    const task = mission.tasks.get(event.task);
    const { override, checkResults, panel, base } = mission.reviews.get(task.review);
    const faulted =
      checkResults?.some(({ passed }) => !passed) || panel.some(({ verdict }) => verdict?.verdict === 'fail');
    assert.ok(override ?? faulted, 'G4: a retry was spent though nobody found fault');
    assert.ok(
      task.rejections <= (stageOf(mission, task.id)?.attempts ?? mission.spec.team.limits.retries),
      'G8: retries',
    );
    assert.equal(task.base, base, 'G3: rejected changes are hidden from the next review');
  }
  if (event.type === 'resultPublished' && !events.some(({ type }) => type === 'missionReopened'))
    assert.ok(!runningProtocol(before), 'G2: a result was published in the middle of a protocol');
  if (event.type === 'attemptStarted')
    assert.ok(!isEarly(mission, mission.tasks.get(event.task)), 'G2: a task ran before its stage');
  if (event.type === 'requestClosed' && event.answer !== 'withdrawn')
    assert.equal(actor.kind, 'person', 'G11: a request was settled by no person');
  if (event.type === 'threadAdmitted')
    assert.ok(!before?.stopping, 'G10: a thread was admitted after a stop');
  if (event.type === 'missionEnded' && event.outcome !== 'delivered')
    assert.ok(event.reason, 'G7: no reason');
  if (event.type === 'missionEnded' && ['stopped', 'failed'].includes(event.outcome)) {
    for (const id of world.threads.keys())
      assert.ok(!world.threadOf(id)?.turn, 'G10: a turn outlasts the stop');
  }
  if (event.type === 'attemptStarted' && event.reason === 'first') {
    const waitsFor = mission.tasks
      .get(event.task)
      .dependsOn.filter((id) => mission.tasks.get(id).state !== 'done');
    assert.deepEqual(waitsFor, [], 'G2: a task started on unverified work');
    assert.ok(
      tasksIn(mission, 'producing', 'verifying').length <= mission.spec.team.limits.membersAtOnce,
      'G8: too many tasks at once',
    );
  }
}

/** Keeps the world's sums of what past days have spent, and of the deliverables that a person has withdrawn. */
function keepCount(world, before, { events, context }) {
  for (const { type, review, outcome } of events) {
    if (type === 'budgetRenewed')
      world.renewed = sum(
        world.renewed,
        before.spent,
        ...events.flatMap(({ report }) => report?.spent ?? []),
      );
    if (outcome === 'void' && review === before.delivery && context.actor.kind === 'person')
      world.withdrawn += 1;
  }
}

export function checkMissionCommit(world, before, commit) {
  const { mission } = world;
  keepCount(world, before, commit);
  for (const event of commit.events) checkEvent(world, before, commit, event);
  assert.ok(
    covers(sum(mission.spec.budget, world.overrun), committed(mission)),
    'G6: more is spent and lent than the cap',
  );
  const { tally, spec } = mission;
  const { limits } = spec.team;
  assert.ok(
    tally.spawns <= limits.maxSpawns && tally.messages <= limits.maxMessages,
    'G8: spawns or messages',
  );
  assert.ok(tally.rounds <= limits.maxRounds, 'G8: rounds');
  // A deliverable that a new plan or a person withdraws has to be handed in again, even if it was the last try.
  assert.ok(tally.deliveries <= limits.repairs + 1 + tally.rounds + world.withdrawn, 'G8: repairs');
  for (const seat of mission.seats.values()) {
    assert.ok(
      seat.depth <= limits.spawnDepth && seat.reminders <= BOUNDS.reminders,
      'G8: depth or reminders',
    );
    if (mission.stopping)
      assert.ok(['killed', 'closed'].includes(seat.status), 'G10: a stop missed a thread');
    if (seat.status === 'open' && seat.parent)
      assert.equal(mission.seats.get(seat.parent).status, 'open', 'G10: an orphan');
    if (world.threadOf(seat.thread)?.turn)
      assert.ok(hasWork(seat), 'G10: a turn that the mission does not know of');
  }
  for (const request of mission.requests.values()) {
    if (request.kind !== 'escalation' || !request.task) continue;
    assert.match(
      mission.tasks.get(request.task).state,
      /blocked|failed/,
      'G7: a person is asked about a task that is not stuck',
    );
  }
}

/** Providers refuse a conversation in which a tool call has no result, or that ends with the model's words. */
export function checkTranscript(transcript) {
  transcript.forEach((entry, index) => {
    const asked = transcript[index - 1]?.reply?.toolCalls.length ?? 0;
    assert.equal(entry.results?.length ?? 0, asked, 'G5: a tool call and its result are not paired');
  });
  assert.notEqual(transcript.at(-1).kind, 'reply', 'G5: a request ends with a reply');
}

export function checkThreadCommit(world, before, thread, events) {
  assert.ok(!before?.closed, 'G10: a closed thread was written to');
  assert.ok((thread.turn?.steps ?? 0) <= thread.limits.stepsPerTurn, 'G8: steps');
  for (const event of events) {
    if (event.type === 'callStarted') {
      const loan = world.mission.loans.get(`${thread.id}/${thread.turnNumber}`);
      assert.ok(
        loan && covers(loan, sum(thread.turn.spent, event.call.reserved)),
        'G6: a call beyond the loan',
      );
      if (event.call.kind === 'summary') continue;
      assert.equal(thread.inbox.length, 0, 'G9: a request leaves mail out');
      checkTranscript(thread.transcript);
    }
  }
}

/** What must hold once the mission has ended and everything has come to rest. */
export function checkEnd(world) {
  const { mission } = world;
  assert.deepEqual([...mission.loans.keys()], [], 'G6: a loan was never returned');
  assert.ok(
    covers(sum(world.renewed, mission.spent), world.bill),
    "G6: the provider's bill is higher than the books",
  );
  assert.deepEqual(
    [...mission.seats.values()].filter(({ status }) => status !== 'closed'),
    [],
    'G10: still open',
  );
  assert.deepEqual([...mission.requests.values()], [], 'G7: an ended mission still asks');

  const events = world.eventsOf(mission.id);
  for (const { message } of events.filter(({ type }) => type === 'messageSent')) {
    const history = world.eventsOf(message.thread);
    const arrivals = history.flatMap(({ mail }, index) =>
      mail && world.carries(mail, message) ? [index] : [],
    );
    const read = arrivals.length > 0 && history.slice(arrivals[0]).some(({ call }) => call?.kind === 'step');
    const bounces = events.filter((event) => event.type === 'messageBounced' && event.message === message.id);
    assert.ok(arrivals.length <= 1, 'G9: a message arrived twice');
    assert.equal(bounces.length, read ? 0 : 1, 'G9: a message must be either read or returned');
  }
}
