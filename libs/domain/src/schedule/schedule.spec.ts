import { ENGINE, Journal, PERSON, refusalOf, typesOf } from '../log/journal.fixture.js';
import { scheduleDecider } from './schedule.js';

const create = (timing) => ({ type: 'create', timing, mission: { goal: 'Watch' } });
const fresh = () => new Journal(scheduleDecider, 's-1');

describe('a schedule', () => {
  it('stores its timing with the defaults filled in', () => {
    const [{ timing }] = fresh().send(create({ cron: '0 9 * * *' }), PERSON);
    expect(timing).toEqual({ cron: '0 9 * * *', timeZone: 'UTC', overlap: 'skip', catchUpSeconds: 3600 });
  });

  it.each([
    [{}, 'either a cron expression or an interval'],
    [{ cron: '* * * * *', everySeconds: 60 }, 'either a cron expression or an interval'],
    [{ everySeconds: 0 }, 'everySeconds'],
    [{ everySeconds: 60, timeZone: 'Berlin' }, 'use an IANA name'],
    [{ everySeconds: 60, timeZone: '+02:00' }, 'use an IANA name'],
  ])('refuses the timing %j', (timing, fault) => {
    expect(refusalOf(() => fresh().send(create(timing), PERSON))).toContain(fault);
  });

  it('stores a time zone in the spelling of the IANA database', () => {
    const [{ timing }] = fresh().send(create({ everySeconds: 60, timeZone: 'europe/berlin' }), PERSON);
    expect(timing.timeZone).toBe('Europe/Berlin');
  });

  it("is a person's to change", () => {
    expect(refusalOf(() => fresh().send(create({ everySeconds: 60 }), ENGINE))).toMatch(/^forbidden/);
  });

  it('takes each change once, and none after it is deleted', () => {
    const schedule = fresh();
    const pause = { type: 'setPaused', paused: true };
    expect(refusalOf(() => schedule.send(pause, PERSON))).toMatch(/^notFound/);
    for (const command of [create({ everySeconds: 60 }), pause, { type: 'delete' }]) {
      schedule.send(command, PERSON);
      schedule.send(command, PERSON);
    }
    expect(typesOf(schedule.events)).toEqual(['scheduleCreated', 'schedulePauseChanged', 'scheduleDeleted']);
    expect(refusalOf(() => schedule.send(pause, PERSON))).toMatch(/^notFound/);
    expect(schedule.send(create({ everySeconds: 60 }), PERSON)).toEqual([]);
  });
});
