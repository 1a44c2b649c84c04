import { expect, it } from '@jest/globals';
import { ENGINE, Journal } from '../log/journal.fixture.js';
import { deliveriesDecider, nextDelivery } from './deliveries.js';

function queued() {
  const journal = new Journal(deliveriesDecider, 'm-1');
  journal.send(
    { type: 'queue', version: 5, reports: ['a', 'b'].map((key) => ({ key, body: '{}' })) },
    ENGINE,
  );
  return journal;
}

it('tries a report for about a day, and then goes on to the next', () => {
  const journal = queued();
  const start = journal.clock.now;
  for (let next; (next = nextDelivery(journal.state)).key === 'a';) {
    journal.clock.now = next.dueAt;
    journal.send({ type: 'recordTry', key: 'a', tries: next.tries, problem: 'HTTP 500' }, ENGINE);
  }
  expect(journal.state.list[0]).toMatchObject({ tries: 12, outcome: 'abandoned', problem: 'HTTP 500' });
  expect(Math.round((journal.clock.now - start) / 3_600_000)).toBe(25);
});

it('waits as long as the receiver asks, counts a try once, and gives up on one that is gone', () => {
  const journal = queued();
  const tried = { type: 'recordTry', key: 'a', tries: 0, problem: 'HTTP 429', afterMs: 90_000 };
  journal.send(tried, ENGINE);
  expect(journal.send(tried, ENGINE)).toEqual([]);
  expect(nextDelivery(journal.state).dueAt).toBe(journal.clock.now + 90_000);
  journal.send({ ...tried, tries: 1, final: true }, ENGINE);
  expect(nextDelivery(journal.state).key).toBe('b');
});

it('queues nothing twice, and nothing from an older state', () => {
  const queue = (version, key) =>
    queued().send({ type: 'queue', version, reports: [{ key, body: '{}' }] }, ENGINE);
  expect([queue(6, 'a'), queue(4, 'c'), queue(6, 'c')].map(({ length }) => length)).toEqual([0, 0, 1]);
});
