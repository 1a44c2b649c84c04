import { reviewOf, specOf } from '#domain';
import { Aggregates } from './aggregates.js';
import { MemoryLog } from './memory-log.fixture.js';
import { PostOffice } from './post-office.js';

const briefings = {
  profile: (_mission, { role }) => ({ role }),
  mail: (mission, seat) => ({ text: reviewOf(mission, seat.review).text }),
};

describe('PostOffice', () => {
  it('does not word again the brief of a finished thread, whose review a cycle has forgotten', async () => {
    const log = new MemoryLog();
    const deliverInNewProcess = (status, reviews) => {
      const notices = [{ kind: 'brief', version: 3, wakes: true }];
      const seat = {
        thread: 'thread-2',
        role: 'verifier',
        agent: 'vic',
        review: 'review-1',
        status,
        notices,
      };
      const team = {
        name: 'test',
        members: [
          { id: 'lead', role: 'leader' },
          { id: 'vic', role: 'verifier' },
        ],
      };
      const spec = specOf({ goal: 'Do it', team }, 'test/model', 0);
      const mission = { id: 'm-1', spec, seats: new Map([[seat.thread, seat]]), reviews: new Map(reviews) };
      return new PostOffice(new Aggregates(log), briefings, {}).deliver(mission);
    };
    await deliverInNewProcess('open', [['review-1', { text: 'Judge this' }]]);
    const [thread] = await deliverInNewProcess('retired', []);
    expect(thread.inbox).toEqual([{ text: 'Judge this' }]);
  });
});
