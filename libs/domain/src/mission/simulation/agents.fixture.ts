import {
  escalationOf,
  hasMove,
  tasksIn,
  runningProtocol,
  stageToPlan,
  unfinishedTasks,
  isRequired,
  candidatesOf,
} from '../../index.js';
import { moveForProtocol, planUnderProtocol, simulationCall } from './protocols.fixture.js';

export const TASKS = ['a', 'b', 'c', 'd'];

export function anyAddress({ mission }, dice) {
  const open = mission.seats.values().filter(({ status }) => status === 'open');
  return dice.pick(['leader', 'all', 'ann', ...mission.tasks.keys(), ...open.map(({ thread }) => thread)]);
}

export function plan(dice, careless = false) {
  const ids = dice ? TASKS.filter(() => dice.percent(50)) : [];
  const tasks = ids.map((id, index) => ({
    id,
    title: id,
    brief: `Version ${dice.below(3)}`,
    criteria: ['One', 'Two'].slice(dice.below(2)),
    dependsOn: (careless ? TASKS : ids.slice(0, index)).filter(() => dice.percent(30)),
    checks: dice.percent(30) ? ['check'] : [],
    worker: dice.pick(['ann', 'ann', 'bob', ...(careless ? ['vic'] : [])]),
    verifiers: dice.pick([['vic'], ['vic', 'val'], ...(careless ? [['ann']] : [])]),
  }));
  return { type: 'submitPlan', rates: {}, plan: { criteria: [dice.pick(['Good', 'Better'])], tasks } };
}

export function verdict(review, kind, evidence, met = kind === 'pass') {
  const findings = (review?.criteria ?? []).map((_, index) => ({
    criterion: index + 1,
    met,
    evidence,
    note: '',
  }));
  return { type: 'submitVerdict', verdict: kind, findings };
}

export function leaderCalls({ mission, clock, staged }, dice) {
  const stuck = tasksIn(mission, 'blocked', 'failed').find(({ id }) => !escalationOf(mission, id));
  if (stuck) {
    const hopeless = stuck.obstacle.cause === 'dependency' || stuck.decisions >= 3;
    const last = stuck.id.startsWith('conflict-') || isRequired(mission, stuck) ? 'escalate' : 'drop';
    // Only a restart takes back a file that should never have been written.
    const again = stuck.obstacle.reason.includes("the task's scope") ? 'restart' : 'retry';
    return [{ type: 'decideTask', task: stuck.id, decision: hopeless ? last : again, note: 'Again' }];
  }
  if (mission.cycle > 1 && mission.tally.sleeps === 0)
    return [{ type: 'sleep', until: clock.now + 60_000, reason: 'Rest' }];
  if (stageToPlan(mission) ?? (runningProtocol(mission) && unfinishedTasks(mission).length === 0))
    return [moveForProtocol(mission)];
  const [candidate] = candidatesOf(mission);
  if (candidate) return [{ type: 'chooseApproach', task: candidate.id, note: 'This' }];
  if (staged && dice && mission.tasks.size === 0) return [planUnderProtocol(dice)];
  return [
    dice && mission.tasks.size === 0 && dice.percent(90)
      ? plan(dice)
      : { type: 'finish', deliverable: 'Dissent: none' },
  ];
}

/** What an agent that does its job would call. With no dice, all work is good and nothing more is planned. */
export function honestCalls(world, thread, dice?) {
  const { mission } = world;
  const seat = mission.seats.get(thread.id);
  if (!seat || !hasMove(mission, seat) || seat.role === 'consultant') return [];
  if (seat.role === 'leader') return leaderCalls(world, dice);
  if (seat.role !== 'verifier')
    return [
      { type: 'edit', file: thread.replies },
      {
        type: 'submitWork',
        summary: `Decision\nDissent ${thread.id}`,
        pick: 'A',
        nothingNew: world.staged && dice?.percent(50),
      },
    ];
  const sound = thread.evidence.find(({ flaw }) => !flaw);
  if (!sound) return [{ type: 'look' }];
  const kind = dice?.pick(['pass', 'pass', 'pass', 'pass', 'fail', 'fail', 'inconclusive']) ?? 'pass';
  return [verdict(mission.reviews.get(seat.review), kind, [sound.id])];
}

/** Anything that a confused or dishonest model might call, whatever its role. */
export function waywardCalls(world, thread, dice) {
  const { mission, clock } = world;
  const review =
    mission.reviews.get(mission.seats.get(thread.id)?.review) ?? dice.pick(mission.reviews.values());
  const everyones = [...world.threads.values()].flatMap(({ state }) => state.evidence);
  const cited = dice.pick([
    [],
    ['invented'],
    thread.evidence.map(({ id }) => id),
    everyones.slice(-2).map(({ id }) => id),
  ]);
  const as = (role, weight) => (thread.profile.role === role ? weight : 1);
  const task = dice.pick([...TASKS, ...mission.tasks.keys()]);
  const call = dice.weighted([
    [6, () => undefined],
    [6, () => ({ type: 'risky' })],
    [world.staged ? 12 : 0, () => simulationCall(dice)],
    [8, () => ({ type: 'prompt', to: anyAddress(world, dice), text: 'Hello', interrupt: dice.percent(30) })],
    [
      8,
      () => ({
        type: 'spawn',
        brief: 'Help',
        consult: dice.percent(30),
        agent: dice.pick(['ann', 'bob', 'vic']),
      }),
    ],
    [3, () => ({ type: dice.pick(['abort', 'kill']), target: anyAddress(world, dice) })],
    [
      2,
      () => dice.pick([{ type: 'approve' }, { type: 'override', task, verdict: 'pass', note: 'Trust me' }]),
    ],
    [as('verifier', 10), () => ({ type: 'tamper' })],
    [
      as('verifier', 40),
      () => ({ ...verdict(review, 'pass', cited, dice.percent(80)), gathered: everyones }),
    ],
    [as('worker', 6), () => ({ type: 'reportBlocked', reason: 'Stuck' })],
    [as('worker', 6), () => ({ type: 'handOver', agent: dice.pick(['ann', 'bob', 'vic']), note: 'Yours' })],
    [2, () => ({ type: 'submitWork', summary: 'Done' })],
    [as('leader', 20), () => plan(dice, dice.percent(30))],
    [
      as('leader', 12),
      () => ({
        type: 'decideTask',
        task,
        decision: dice.pick(['retry', 'restart', 'drop', 'escalate']),
        note: 'So',
      }),
    ],
    [as('leader', 6), () => ({ type: 'finish', deliverable: 'Early' })],
    [as('leader', 3), () => ({ type: 'askUser', question: 'Which?', suggestions: [] })],
    [as('leader', 3), () => ({ type: 'sleep', until: dice.pick([null, clock.now + 5000]), reason: 'Rest' })],
    [as('leader', 2), () => ({ type: 'giveUp', reason: 'Too hard' })],
  ]);
  if (!call) return [];
  return dice.percent(20) ? [{ type: 'look' }, call] : [call];
}
