import { missionRef, refuse } from '#domain';
import { CommandHandler } from './command-handler.js';
import { MemoryLog } from './memory-log.fixture.js';

const REF = missionRef('m-1');
const actor = { kind: 'person', id: 'admin' };

/** Keeps a total that may not fall below nothing. */
const account = {
  decide(total = 0, amount) {
    if (total + amount < 0) refuse('limit', 'Not enough.');
    return amount === 0 ? [] : [{ type: 'added', amount }];
  },
  evolve: (total = 0, { amount }) => total + amount,
};

describe('CommandHandler', () => {
  let log, here, there;
  const add = (handler, amount, commandId?) => handler.execute(REF, amount, { actor, commandId });

  beforeEach(() => {
    log = new MemoryLog();
    [here, there] = [new CommandHandler(log, account), new CommandHandler(log, account)];
  });

  it('chains the commits of each aggregate, and reads nothing while it is the only writer', async () => {
    await Promise.all([add(here, 1), here.execute(missionRef('m-2'), 9, { actor }), add(here, 2)]);
    const [first, , second] = log.stored;
    expect(first.commit).toMatchObject({ version: 1, previous: null, actor });
    expect(second.commit).toMatchObject({ version: 2, previous: first.hash });
    expect(log).toMatchObject({ reads: 0, conflicts: 0 });
  });

  it('loses none of the commands of racing writers', async () => {
    await Promise.all(Array.from({ length: 40 }, (_, index) => add(index % 2 ? here : there, 1)));
    expect(log.conflicts).toBeGreaterThan(0);
    expect(await new CommandHandler(log, account).load(REF)).toBe(40);
  });

  it('serves many loads with one read, but none with a read that began before it was asked for', async () => {
    await add(there, 1);
    const answered = Promise.withResolvers();
    const read = log.read.bind(log);
    log.read = async (...args) => {
      const found = await read(...args);
      await answered.promise;
      return found;
    };
    const early = here.load(REF);
    await add(there, 1);
    const late = Array.from({ length: 20 }, () => here.load(REF));
    answered.resolve();
    expect(await Promise.all([early, ...late])).toEqual([1, ...Array(20).fill(2)]);
    expect(log.reads).toBe(2);
  });

  it('decides again after a conflict', async () => {
    await add(here, 5);
    await add(there, -5);
    expect(await add(here, -5)).toMatchObject({ ok: false, refusal: { code: 'limit' } });
  });

  it('catches up before it refuses, or calls a command a no-op', async () => {
    await add(here, 1);
    await add(there, 5);
    expect(await add(here, -6)).toMatchObject({ ok: true, state: 0 });
    expect(await add(there, 0)).toMatchObject({ ok: true, state: 0, events: [], version: 3 });
  });

  it('gives a repeated command no second effect, in any process, even where it would now be refused', async () => {
    await add(here, 5);
    await add(here, -5, 'once');
    for (const handler of [here, there]) {
      expect(await add(handler, -5, 'once')).toMatchObject({ ok: true, events: [], state: 0 });
    }
    expect(log.stored).toHaveLength(2);
  });

  it.each(['lost', 'unacknowledged'])('stores a command once when its append is %s', async (mishap) => {
    log.mishaps = [mishap];
    expect(await add(here, 5)).toMatchObject({ ok: true, state: 5 });
    expect(log.stored).toHaveLength(1);
  });

  it('takes observed commits only in order, and a cached state only if it is new enough', async () => {
    for (const amount of [1, 2, 4]) await add(there, amount);
    for (const index of [0, 0, 2]) here.observe(log.stored[index]);
    expect(await here.load(REF, 1)).toBe(1);
    expect(log.reads).toBe(0);
    expect(await here.load(REF, 3)).toBe(7);
  });

  it('refuses to fold a log whose chain is broken', async () => {
    for (const amount of [1, 2, 4]) await add(there, amount);
    log.stored.splice(1, 1);
    await expect(here.load(REF)).rejects.toThrow('version 3 does not follow');
  });

  it('goes on after a decider has thrown', async () => {
    const failed = add(here, Symbol('not a number'));
    const next = add(here, 1);
    await expect(failed).rejects.toThrow(TypeError);
    expect(await next).toMatchObject({ state: 1 });
  });
});
