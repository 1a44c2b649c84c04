import { specOf } from '#domain';
import { PUBLISH } from '../ports/outside-tools.ts';
import { CHECK } from '../ports/workspaces.ts';
import { SIMULATED } from '../shared.ts';

const MEMBERS = [
  { id: 'lead', role: 'leader' },
  { id: 'deputy', role: 'leader' },
  { id: 'ann', role: 'worker', mcpServers: ['shop'] },
  {
    ...{ id: 'bob', role: 'worker', mcpServers: ['shop'] },
    permissions: [
      { effect: 'ask', tool: 'run_command', pattern: 'deploy *' },
      { effect: 'deny', tool: 'run_command', pattern: 'wipe *' },
    ],
  },
  { id: 'vic', role: 'verifier' },
  { id: 'val', role: 'verifier' },
];

function anyRequest(dice) {
  return {
    criteria: dice.pick([[], [], ['Fast']]),
    checks: dice.pick([[], [CHECK]]),
    budgetTokens: dice.pick([5_000_000, 5_000_000, 200_000, 60_000]),
    budgetUsd: dice.pick([5, 5, 0.3, 0.08]),
    approvePlans: dice.percent(50),
    untilStopped: dice.percent(12),
    renewBudgetDaily: dice.percent(50),
    runSeconds: dice.percent(5) ? dice.between(5, 200) : undefined,
    limits: {
      membersAtOnce: dice.between(1, 4),
      retries: dice.below(3),
      repairs: dice.below(3),
      idleCheckpoints: dice.below(3),
      maxRounds: dice.pick([10, 2]),
      maxSpawns: dice.pick([6, 2]),
      spawnDepth: dice.pick([2, 1]),
      maxMessages: dice.pick([20, 2]),
      stepsPerTurn: dice.pick([30, 6]),
      stepTimeoutSeconds: 60,
      roundTimeoutSeconds: dice.pick([null, null, null, 60]),
    },
    ...(dice.percent(15) && SIMULATED),
  };
}

/** A mission with any settings, or a plain one that nothing stands in the way of. */
export function missionSpec({ dice, workspaces, plain }) {
  const files = ['cases/1.txt', 'cases/2.txt', 'shared.txt'].map((path) => [
    path,
    { text: path, writes: [0] },
  ]);
  const team = {
    name: 'test',
    members: MEMBERS,
    defaultVerifiers: dice.percent(20) ? ['vic', 'val'] : ['vic'],
    runtime: plain || dice.percent(90),
  };
  const request = { goal: 'Do it', team, snapshot: workspaces.keep(files) };
  const spec = specOf(
    { ...request, ...(plain ? { checks: [CHECK] } : anyRequest(dice)) },
    'test/model',
    Date.now(),
  );
  // A team cannot choose so small a context, and a run is too short to fill a larger one.
  if (!plain && dice.percent(10)) spec.team.contextTokens = 7000;
  return { ...spec, outsideTools: [PUBLISH] };
}
