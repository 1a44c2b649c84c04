import { honestCalls } from './honest-calls.ts';
import { waywardCalls } from './wayward-calls.ts';

const RUBBISH = [
  '',
  '{',
  '[]',
  'null',
  '"text"',
  '{"path": 7}',
  '{"__proto__": {"verdict": "pass"}}',
  '\u0000\u{1F4A5}',
];

/** Some threads have a vice, which they keep to once they have fallen into it. */
const VICES = {
  loops: () => [['read_file', { path: 'shared.txt' }]],
  wanders: (world) => [['read_file', { path: world.mark('nowhere') }]],
  'stays silent': () => [],
  'spawns for ever': (world) => [['spawn', { brief: world.mark('More help') }]],
  chatters: (world) => [['send_message', { to: 'all', text: world.mark('Hello') }]],
  babbles: ({ dice }, { profile }) => [
    [dice.percent(50) ? dice.pick(profile.tools).name : 'no_such_tool', dice.pick(RUBBISH)],
  ],
};

function callsFor(world, thread) {
  const { dice, weather, vices } = world;
  if (world.calm) return honestCalls(world, thread);
  if (!vices.has(thread.id) && dice.percent(weather.wayward / 8))
    vices.set(thread.id, dice.pick(Object.keys(VICES)));
  const vice = vices.get(thread.id) ?? (dice.percent(weather.wayward / 6) ? 'babbles' : undefined);
  if (!vice) return dice.percent(weather.wayward) ? waywardCalls(world, thread) : honestCalls(world, thread);
  world.reach(`model ${vice}`);
  return VICES[vice](world, thread);
}

export function replyFor(world, id, request) {
  const { dice, weather } = world;
  const calls = request.tools.length > 0 ? callsFor(world, world.threads.get(id)) : [];
  const toolCalls = calls.map(([name, args]) => ({
    id: `call-${world.serial()}`,
    name,
    arguments: typeof args === 'string' ? args : JSON.stringify(args),
  }));
  const end = dice.percent(weather.wayward / 10)
    ? dice.pick(['truncated', 'invalid', 'refused'])
    : 'complete';
  return { text: 'Text', thinking: world.once(), toolCalls, end };
}
