// What a model that does its job calls, as `[tool, arguments]`. It sees the true state, so it needs no reading.
import { hasMove, stageOf } from '#domain';
import { PUBLISH } from '../ports/outside-tools.ts';
import { BROKEN, CHECK } from '../ports/workspaces.ts';
import { agents } from '../shared.ts';

const TOOLS = { finish: 'finish_mission', giveUp: 'fail_mission' };

/** The tool call that leads to one of a Leader's or a Verifier's commands. */
export function callFor({ type, plan, cases, until, ...args }) {
  const name = TOOLS[type] ?? type.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return [name, { ...args, ...plan, cases: cases && { files: 'cases' }, until: until && new Date(until) }];
}

const task = (id, more = {}) => ({
  id,
  title: id,
  brief: 'Do it',
  criteria: ['One'],
  checks: [CHECK],
  ...more,
});
const PLAIN_TASKS = [task('a'), task('b', { worker: 'bob' }), task('c', { dependsOn: ['a', 'b'] })];

function leaderCall({ mission, scheduler, dice, plain, calm }) {
  if (plain && mission.tasks.size === 0) return ['submit_plan', { criteria: ['Good'], tasks: PLAIN_TASKS }];
  if (!calm && mission.tally.sleeps === 0 && dice.percent(10))
    return ['sleep', { seconds: 90_000, reason: 'Until tomorrow' }];
  if (!calm && mission.world && mission.polls.size === 0 && dice.percent(40))
    return ['survey_population', { questions: [{ text: 'Why?' }], sample: 3 }];
  const plans = !calm && mission.spec.team.runtime;
  const view = { mission, clock: scheduler, staged: dice.percent(20) };
  return callFor(agents.leaderCalls(view, plans ? dice : undefined)[0]);
}

/** In a plain mission, each task begins in its own way, so that one run has every kind of write. */
function firstCalls(world, { task }) {
  const calls = {
    a: [
      ['write_file', { path: 'a.txt', content: BROKEN }],
      ['send_message', { to: 'leader', text: world.mark('Begun') }],
    ],
    b: [
      ['write_file', { path: 'b.txt', content: 'Good' }],
      ['run_command', { command: world.mark('deploy') }],
    ],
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
  const repairs = spoilt.map(([path]) => write(path));
  // A stage that only reads may change nothing but the conflicts that it began with.
  const { mission } = world;
  if (calm && stageOf(mission, seat.task)?.readOnly && mission.tasks.get(seat.task).conflicts.length > 0)
    return repairs.length > 0 ? repairs : [['list_files', {}]];
  const calls = [...repairs, write(`${seat.task ?? 'notes'}.txt`)];
  if (calm) return calls;
  if (dice.percent(45)) calls.push(write('shared.txt'));
  if (mission.world && dice.percent(50))
    calls.push([
      'act_on_environment',
      { action: 'Count', changes: [{ op: 'add', path: '/count', value: 1 }] },
    ]);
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
  return callFor(agents.verdict(review, kind, [sound.id]));
}

export function honestCalls(world, thread) {
  const { mission } = world;
  const seat = mission.seats.get(thread.id);
  if (!seat || !hasMove(mission, seat) || seat.role === 'consultant') return [];
  if (seat.role === 'leader') return [leaderCall(world)];
  if (seat.role === 'verifier') return [verifierCall(world, thread, mission.reviews.get(seat.review))];
  return workerCalls(world, thread, seat);
}
