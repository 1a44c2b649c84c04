// What a model that does its job calls, as `[tool, arguments]`. It sees the true state, so it needs no reading.
import {
  candidatesOf,
  escalationOf,
  hasMove,
  isRequired,
  runningProtocol,
  stageToPlan,
  tasksIn,
  unfinishedTasks,
} from '#domain';
import { PUBLISH } from '../ports/outside-tools.ts';
import { BROKEN } from '../ports/workspaces.ts';
import { anyPlan, moveForProtocol, PLAIN_PLAN, planUnderProtocol } from './plans.ts';

export function verdict(review, kind, evidence, met = kind === 'pass') {
  const findings = (review?.criteria ?? []).map((_, index) => ({
    criterion: index + 1,
    met,
    evidence,
    note: '',
  }));
  return ['submit_verdict', { verdict: kind, findings }];
}

function leaderCall({ dice, plain, calm }, mission) {
  const stuck = tasksIn(mission, 'blocked', 'failed').find(({ id }) => !escalationOf(mission, id));
  if (stuck) {
    const hopeless = stuck.obstacle.cause === 'dependency' || stuck.decisions >= 3;
    const last = stuck.id.startsWith('conflict-') || isRequired(mission, stuck) ? 'escalate' : 'drop';
    return ['decide_task', { task: stuck.id, decision: hopeless ? last : 'retry', note: 'Again' }];
  }
  if (mission.betweenCycles) return ['sleep', { seconds: dice.pick([60, 90_000]), reason: 'Rest' }];
  if (stageToPlan(mission) ?? (runningProtocol(mission) && unfinishedTasks(mission).length === 0))
    return moveForProtocol(mission);
  const [candidate] = candidatesOf(mission);
  if (candidate) return ['choose_approach', { task: candidate.id, note: 'This' }];
  const finish = ['finish_mission', { deliverable: 'Decision\nDissent: none' }];
  if (mission.tasks.size > 0 || !mission.spec.team.runtime) return finish;
  if (plain) return PLAIN_PLAN;
  if (calm || dice.percent(6)) return finish;
  return dice.percent(15) ? planUnderProtocol(dice) : anyPlan(dice);
}

/** In a plain mission, each task begins in its own way, so that one run has every kind of write. */
function firstCalls(world, { task }) {
  const calls = {
    a: [
      ['write_file', { path: 'a.txt', content: BROKEN }],
      ['send_message', { to: 'leader', text: world.mark('Begun') }],
    ],
    b: [['run_command', { command: world.mark('deploy') }]],
    c: [['spawn', { brief: world.mark('Help') }]],
  };
  return calls[task] ?? [];
}

function workerCalls(world, thread, seat) {
  const { dice, calm, plain, workspaces } = world;
  if (plain && thread.replies === 0 && seat.role === 'worker') return firstCalls(world, seat);
  const last = thread.transcript.at(-1);
  if (last.kind === 'results' && (calm || dice.percent(75)))
    return [['submit_work', { summary: 'Decision\nDissent: none', pick: 'A', nothingNew: dice.percent(50) }]];
  const write = (path) => [
    'write_file',
    { path, content: !calm && dice.percent(15) ? BROKEN : world.mark('Good') },
  ];
  const spoilt = [...workspaces.files(thread.snapshot)].filter(([, { text }]) => /BROKEN|<<<<<<</.test(text));
  const calls = [...spoilt.map(([path]) => write(path)), write(`${seat.task ?? 'notes'}.txt`)];
  if (calm) return calls;
  if (dice.percent(15)) calls.push(write('shared.txt'));
  if (dice.percent(45))
    calls.push([
      'run_command',
      { command: world.mark(dice.pick(['build', 'test', 'test', 'slow', 'deploy'])) },
    ]);
  if (dice.percent(10)) calls.push([PUBLISH.name, { what: world.mark('publish') }]);
  return calls;
}

function verifierCall(world, thread, review) {
  const { dice, calm } = world;
  const sound = thread.evidence.find(({ flaw }) => !flaw);
  if (!sound)
    return dice.percent(50) ? ['read_submission', {}] : ['run_command', { command: world.mark('test') }];
  const kind = calm || dice.percent(75) ? 'pass' : dice.pick(['fail', 'fail', 'fail', 'inconclusive']);
  return verdict(review, kind, [sound.id]);
}

export function honestCalls(world, thread) {
  const { mission } = world;
  const seat = mission.seats.get(thread.id);
  if (!seat || !hasMove(mission, seat) || seat.role === 'consultant') return [];
  if (seat.role === 'leader') return [leaderCall(world, mission)];
  if (seat.role === 'verifier') return [verifierCall(world, thread, mission.reviews.get(seat.review))];
  return workerCalls(world, thread, seat);
}
