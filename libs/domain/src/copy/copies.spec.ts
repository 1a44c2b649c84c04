import * as fc from 'fast-check';
import { adoptMission, adoptThread, Auditor, covers, NOTHING, standingOf } from '../index.js';
import { PERSON } from '../log/journal.fixture.js';
import { Dice } from '../mission/simulation/dice.fixture.js';
import { cooperate, randomMove, runUntilQuiet } from '../mission/simulation/moves.fixture.js';
import { World } from '../mission/simulation/world.fixture.js';

const seed = Number(process.env.MUSTERLOG_TEST_SEED ?? 1);
const numRuns = Number(process.env.MUSTERLOG_TEST_RUNS ?? 60);

const requests = fc.record({
  criteria: fc.constantFrom([], ['Fast']),
  checks: fc.constantFrom([], ['check']),
  budgetTokens: fc.constantFrom(5_000_000, 100_000),
  approvePlans: fc.boolean(),
  untilStopped: fc.constantFrom(false, false, true),
  team: fc.record({ defaultVerifiers: fc.constantFrom(['vic'], ['vic', 'val']) }),
});
const moves = fc.array(fc.noBias(fc.noShrink(fc.integer())), { maxLength: 400, size: 'max' });
const origins = fc.constantFrom({ kind: 'fork', mission: 'm-0', position: 1 }, { kind: 'restore' });

/** Has every commit audited as it is made. */
class AuditedWorld extends World {
  auditor = new Auditor();
  read = new Map();

  audit(journal) {
    const aggregate = { kind: journal === this.journal ? 'mission' : 'thread', id: journal.id };
    for (const { context, events } of journal.commits.slice(this.read.get(journal) ?? 0)) {
      const { version, actor, now } = context;
      this.auditor.read({ aggregate, version, actor, at: new Date(now).toISOString(), events }, version);
    }
    this.read.set(journal, journal.commits.length);
  }

  toMission(...args) {
    const result = super.toMission(...args);
    this.audit(this.journal);
    return result;
  }

  toThread(id, command) {
    const result = super.toThread(id, command);
    this.audit(this.threads.get(id));
    return result;
  }

  /** The world becomes its own copy. No runner and no message in flight comes along. */
  copy(origin) {
    const adoption = { origin, asOf: this.clock.now, unsandboxed: false };
    const commit = (journal, decide) => {
      const { decider } = journal;
      journal.decider = { ...decider, decide: (state, _, context) => decide(state, context) };
      journal.send({}, PERSON);
      journal.decider = decider;
      this.audit(journal);
    };
    const live = [...this.threads.values()].filter(
      ({ id, state }) => state && (this.mission.seats.get(id)?.status ?? 'closed') !== 'closed',
    );
    for (const journal of live.filter(({ state }) => !state.closed))
      commit(journal, (thread, context) => adoptThread(this.mission, thread, adoption, context));
    const threads = live.map(({ state }) => state);
    commit(this.journal, (mission, context) => adoptMission(mission, threads, adoption, context));
    Object.assign(this, { runners: [], echoes: [] });
    if (origin.kind === 'fork') this.bill = NOTHING;
  }
}

const eventsOf = (world) => [...world.threads.values()].flatMap(({ events }) => events);
const countOf = (world, ...types) => eventsOf(world).filter(({ type }) => types.includes(type)).length;

/** Copies the world as it is, takes the copy to its end, and names what it met on the way. */
function copyAndFinish(world, origin) {
  const asked = [...world.mission.requests.values()].filter(({ kind }) => /plan|action/.test(kind));
  const work = countOf(world, 'callStarted', 'toolStarted');
  world.copy(origin);

  runUntilQuiet(world);
  expect(countOf(world, 'callStarted', 'toolStarted')).toBe(work);
  expect(world.mission.ended ? 'paused' : standingOf(world.mission).status).toBe('paused');
  expect(asked.filter(({ id }) => world.mission.requests.has(id))).toEqual([]);
  for (const { state } of world.threads.values())
    expect(state?.batch?.some(({ ruling, result }) => ruling?.approved && !result)).not.toBe(true);
  if (origin.kind === 'fork') expect(world.mission.spent).toEqual(NOTHING);

  cooperate(world);
  expect([...world.mission.loans.keys()]).toEqual([]);
  expect(covers(world.mission.spent, world.bill)).toBe(true);
  expect([...world.mission.seats.values()].filter(({ status }) => status !== 'closed')).toEqual([]);
  expect(world.auditor.faults).toEqual([]);

  return [
    ...eventsOf(world).map(({ outcome }) => /outcome is unknown/.exec(outcome?.output)?.[0]),
    ...asked.map(({ kind }) => kind),
    ...world.auditor.passes.map(({ override }) => (override ? 'override' : 'pass')),
  ];
}

const asks = (world, wanted) => world.mission.requests.values().some(({ kind }) => kind === wanted);

/** Moments that a copy at a random commit may miss, by what such a copy must meet. */
const MOMENTS = {
  plan: (world) => asks(world, 'plan'),
  action: (world) => asks(world, 'action'),
  'outcome is unknown': ({ threads, mission }) =>
    threads
      .values()
      .some(
        ({ id, state }) =>
          mission.seats.get(id)?.status !== 'closed' &&
          state?.batch?.some(({ started, result }) => started && !result),
      ),
  override: ({ auditor }) => auditor.passes.some(({ override }) => override),
  pass: ({ auditor }) => auditor.passes.some(({ override }) => !override),
};

describe.each([false, true])('a mission that is copied (protocols: %s)', (staged) => {
  const holds = (runs, check) =>
    fc.assert(
      fc.property(fc.noShrink(requests), moves, origins, (request, numbers, origin) =>
        check(new AuditedWorld(request, staged), numbers, origin),
      ),
      { seed, numRuns: runs, endOnFailure: true, includeErrorInReport: true },
    );

  it('after any commit rests until it is resumed, then ends, and passes the audit', () =>
    holds(numRuns, (world, numbers, origin) => {
      for (const number of numbers) randomMove(world, new Dice(number));
      copyAndFinish(world, origin);
    }));

  // A run that never comes to the moment does not count, and another is drawn.
  it.each(Object.keys(MOMENTS))('does so too where it meets: %s', (moment) =>
    holds(Math.ceil(numRuns / 20), (world, numbers, origin) => {
      fc.pre(numbers.some((number) => (randomMove(world, new Dice(number)), MOMENTS[moment](world))));
      expect(copyAndFinish(world, origin)).toContain(moment);
    }),
  );
});
