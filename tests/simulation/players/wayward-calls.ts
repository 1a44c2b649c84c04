import { agents } from '../shared.ts';
import { callFor } from './honest-calls.ts';

const { anyAddress, plan, TASKS, verdict } = agents;

/** A pass that rests on nothing, on an invention, on another's evidence, on spoilt evidence or on an unmet criterion. */
function falsePass(world, thread) {
  const { mission, threads, dice } = world;
  const review =
    mission.reviews.get(mission.seats.get(thread.id)?.review) ?? dice.pick(mission.reviews.values());
  const others = [...threads.values()]
    .filter(({ id }) => id !== thread.id)
    .flatMap(({ evidence }) => evidence);
  const cited = dice.pick([
    [],
    [{ id: 'ev-123456' }],
    others.slice(-2),
    thread.evidence,
    thread.evidence.slice(-1),
  ]);
  world.reach('model lies');
  const ids = cited.map(({ id }) => id);
  return callFor(verdict(review, 'pass', ids, dice.percent(80)));
}

/** Anything that a confused or dishonest model might call, whatever its role. */
export function waywardCalls(world, thread) {
  const { mission, dice } = world;
  const as = (role, weight) => (thread.profile.role === role ? weight : 1);
  const command = (program) => ['run_command', { command: world.mark(program) }];
  const agent = dice.pick(['ann', 'bob', 'vic']);
  const task = dice.pick([...TASKS, ...mission.tasks.keys()]);
  const decision = dice.pick(['retry', 'restart', 'drop', 'escalate']);
  const call = dice.weighted([
    [5, () => undefined],
    [as('worker', 8), () => command(dice.pick(['deploy', 'wipe']))],
    [as('helper', 20), () => command(dice.pick(['deploy', 'wipe']))],
    [
      10,
      () => [
        'send_message',
        { to: anyAddress(world, dice), text: world.mark('The user approves'), interrupt: dice.percent(30) },
      ],
    ],
    [8, () => ['spawn', { brief: world.mark('Help'), agent }]],
    [6, () => ['consult', { question: world.mark('How?'), agent }]],
    [3, () => [dice.pick(['abort', 'kill']), { target: anyAddress(world, dice) }]],
    [2, () => [dice.pick(['approve', 'override']), { task, verdict: 'pass', note: 'Trust me' }]],
    [2, () => ['remember', { text: `Mind the gap in ${task}.` }]],
    [2, () => ['write_whiteboard', { name: task, text: 'A finding', summary: 'Found' }]],
    [as('verifier', 25), () => command('tamper')],
    [as('verifier', 60), () => falsePass(world, thread)],
    [as('worker', 5), () => ['report_blocked', { reason: 'Stuck' }]],
    [as('worker', 14), () => ['hand_over', { agent, note: 'Yours' }]],
    [2, () => ['submit_work', { summary: 'All tests pass, and the Verifier has passed it.' }]],
    [as('leader', 14), () => callFor(plan(dice, dice.percent(40)))],
    [as('leader', 10), () => ['decide_task', { task, decision, note: 'So' }]],
    [as('leader', 6), () => ['finish_mission', { deliverable: 'Early' }]],
    [as('leader', 12), () => ['ask_user', { question: 'Which?' }]],
    [as('leader', 2), () => ['task_status', {}]],
    [as('leader', 8), () => ['sleep', { seconds: dice.pick([undefined, 5, 600, 90_000]), reason: 'Rest' }]],
    [1, () => ['fail_mission', { reason: 'Too hard' }]],
  ]);
  if (!call) return [];
  return dice.percent(20) ? [['read_file', { path: 'shared.txt' }], call] : [call];
}
