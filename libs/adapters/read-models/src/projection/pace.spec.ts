import { jest } from '@jest/globals';
import { missionRef } from '#domain';
import { Pace } from './pace.js';

const entry = (type, kind = 'agent') => ({
  commit: { aggregate: missionRef('m-1'), actor: { kind }, version: 2, events: [{ type }] },
});

describe('the next transaction', () => {
  let pace;
  const waitMs = () => Math.max(0, pace.dueAt(performance.now()) - performance.now());
  const transact = (ms) => pace.time(() => jest.advanceTimersByTime(ms));

  beforeEach(() => {
    jest.useFakeTimers();
    pace = new Pace();
  });
  afterEach(() => jest.useRealTimers());

  it.each([
    ['loanGranted', 'agent', 250],
    ['missionEnded', 'agent', 0],
    ['requestOpened', 'agent', 0],
    ['messageSent', 'person', 0],
  ])('after %s by %s is due in %d ms', (type, actor, ms) => {
    pace.note(entry(type, actor));
    expect(waitMs()).toBe(ms);
  });

  it('is due at once for a commit that comes in just behind its hint, and not for a later one', async () => {
    pace.hint();
    await transact(10);
    jest.advanceTimersByTime(50);
    expect(waitMs()).toBe(0);
    jest.advanceTimersByTime(100);
    expect(waitMs()).toBe(250);
  });

  it('gathers more on a slow machine, for a second at most', async () => {
    await transact(100);
    expect(waitMs()).toBe(500);
    await transact(3000);
    expect(waitMs()).toBe(1000);
  });

  it('leaves a rest between two that are hurried', async () => {
    pace.hint();
    await transact(30);
    pace.hint();
    expect(waitMs()).toBe(60);
  });
});
