import { missionRef } from './commit.js';
import { readCommit, stampCommit } from './stored-commit.js';

const commitOf = (...events) => ({
  ...{ format: 1, aggregate: missionRef('m-1'), version: 1, commandId: 'c', previous: null, events },
  ...{ at: '2027-01-01T00:00:00.000Z', actor: { kind: 'person', id: 'admin' } },
});

/** Version 1 had `dollars`, 2 had `cents`, and 3 has an `amount`. */
const TYPES = {
  mission: {
    noted: [],
    paid: [
      ({ dollars, ...rest }) => ({ ...rest, cents: dollars * 100 }),
      ({ cents, ...rest }) => ({ ...rest, amount: { cents } }),
    ],
  },
};

function flawOf(message, types = TYPES) {
  try {
    readCommit(message, types);
  } catch (error) {
    return `${error.flaw}: ${error.message}`;
  }
  return 'read';
}

describe('a stored commit', () => {
  it.each([
    { type: 'paid', to: 'Ada', dollars: 2 },
    { type: 'paid', v: 2, to: 'Ada', cents: 200 },
    { type: 'paid', v: 3, to: 'Ada', amount: { cents: 200 } },
  ])('is read at the latest version from %j, which stays as it is', (event) => {
    const stored = commitOf({ ...event });
    expect(readCommit(stored, TYPES).events).toEqual([{ type: 'paid', to: 'Ada', amount: { cents: 200 } }]);
    expect(stored.events).toEqual([event]);
  });

  it('is written with the version of each event that is past its first, and comes back as it was', () => {
    const fresh = commitOf({ type: 'noted' }, { type: 'paid', amount: { cents: 5 } });
    const stored = stampCommit(fresh, TYPES);
    expect(stored.events).toEqual([{ type: 'noted' }, { type: 'paid', v: 3, amount: { cents: 5 } }]);
    expect(readCommit(stored, TYPES)).toEqual(fresh);
  });

  it('keeps fields that it does not know, and passes over a kind of aggregate that it does not', () => {
    const later = {
      ...commitOf({ type: 'launched', v: 7 }),
      aggregate: { ...missionRef('m-1'), kind: 'rocket' },
      mood: 'good',
    };
    expect(readCommit(later, TYPES)).toEqual(later);
  });

  it.each([
    [commitOf({ type: 'paid', v: 4 }), /^newer: .*version 4 of paid.* up to version 3/],
    [commitOf({ type: 'noted' }, { type: 'constructor' }), /^newer: .*"constructor"/],
    [{ format: 2 }, /^newer: It has format 2/],
    [null, /^damaged: It is not a commit/],
    [commitOf(), /^damaged: .*events/],
    [commitOf({ type: 'paid', v: 0 }), /^damaged: .*events: 0: v/],
    [{ ...commitOf({ type: 'noted' }), at: 'noon' }, /^damaged: .*at/],
  ])('is unreadable as %j', (message, flaw) => {
    expect(flawOf(message)).toMatch(flaw);
  });

  it('is damaged if an upcaster cannot take it', () => {
    const types = { mission: { paid: [({ sum }) => ({ cents: sum.cents })] } };
    expect(flawOf(commitOf({ type: 'paid' }), types)).toMatch(/^damaged: Version 1 of paid/);
  });
});
