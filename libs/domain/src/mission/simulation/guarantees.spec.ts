import * as fc from 'fast-check';
import { Dice } from './dice.fixture.js';
import { cooperate, randomMove } from './moves.fixture.js';
import { World } from './world.fixture.js';

// To search further: MUSTERLOG_TEST_SEED=7 MUSTERLOG_TEST_RUNS=5000 npm test -- guarantees
// A failure prints its seed, and the same two settings replay it.
const seed = Number(process.env.MUSTERLOG_TEST_SEED ?? 1);
const numRuns = Number(process.env.MUSTERLOG_TEST_RUNS ?? 120);

const requests = fc.record({
  criteria: fc.constantFrom([], ['Fast']),
  checks: fc.constantFrom([], ['check']),
  budgetTokens: fc.constantFrom(5_000_000, 100_000, 30_000),
  budgetUsd: fc.constantFrom(5, 0.3, 0.06),
  approvePlans: fc.boolean(),
  untilStopped: fc.constantFrom(false, false, true),
  renewBudgetDaily: fc.boolean(),
  team: fc.record({ defaultVerifiers: fc.constantFrom(['vic'], ['vic', 'val']) }),
  limits: fc.record({
    membersAtOnce: fc.integer({ min: 1, max: 4 }),
    retries: fc.nat(2),
    repairs: fc.nat(2),
    idleCheckpoints: fc.nat(2),
    maxRounds: fc.constantFrom(10, 2),
    maxSpawns: fc.constantFrom(6, 2),
    spawnDepth: fc.constantFrom(2, 1),
    maxMessages: fc.constantFrom(20, 2),
    stepsPerTurn: fc.constantFrom(30, 8),
    roundTimeoutSeconds: fc.constantFrom(null, 60),
  }),
});
const moves = fc.array(fc.noBias(fc.noShrink(fc.integer())), { maxLength: 900, size: 'max' });

/** Without these, the property would hold of missions in which nothing happens. */
const MUST_REACH = [
  ...['delivered', 'answered', 'failed', 'stopped'].map((outcome) => `missionEnded ${outcome}`),
  ...['passed', 'rejected', 'inconclusive', 'void'].map((outcome) => `reviewClosed ${outcome}`),
  ...['budget', 'provider', 'approval', 'prompt'].map((wait) => `threadWaiting ${wait}`),
  ...['invalid', 'forbidden'].map((code) => `submitVerdict refused as ${code}`),
  ...['resultPublished overridden', 'missionReopened', 'missionWoke', 'budgetRenewed', 'roundTimedOut'],
  ...[
    'verifierFailed',
    'conflictTaskAdded',
    'taskHandedOver',
    'helperEnded',
    'messageBounced',
    'leadChanged',
  ],
  ...['takeover', 'thread refused as fenced', 'compacted', 'rulingReceived', 'spawn refused as limit'],
];

describe('a mission and its threads, under any commands in any order', () => {
  it.each([
    ['with plain plans', false, MUST_REACH],
    [
      'under protocols',
      true,
      [
        'protocolFinished',
        'approachChosen',
        'pollClosed',
        'worldActedOn',
        'worldEventHappened',
        'missionEnded delivered',
      ],
    ],
  ])(
    'keep G1 to G12 at every commit, and can always be taken to an end, %s',
    async (_, staged, mustReach) => {
      const reached = new Set();
      const property = fc.property(fc.noShrink(requests), moves, (request, numbers) => {
        const world = new World(request, staged);
        for (const number of numbers) randomMove(world, new Dice(number));
        for (const state of world.reached) reached.add(state);
        cooperate(world);
        world.checkEnd();
      });
      await fc.assert(property, {
        seed,
        numRuns,
        endOnFailure: !process.env.MUSTERLOG_TEST_SHRINK,
        includeErrorInReport: true,
      });
      expect(mustReach.filter((state) => !reached.has(state))).toEqual([]);
    },
  );
});
