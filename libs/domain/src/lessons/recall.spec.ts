import { givenLessons, REACH, USER } from './lessons.fixture.js';
import { recall, roughTokens } from './recall.js';

const INVOICES = 'Round invoice totals to whole cents.';

function recalled(lessons, reader = {}, told?) {
  const defaults = { mission: 'm-9', reach: REACH, subject: 'Export the invoice totals', independent: false };
  const { given, retracted } = recall(lessons.journal.state, { ...defaults, ...reader }, told);
  return [...given.map(({ id }) => id), ...retracted.map((id) => `not ${id}`)];
}

it("gives what bears on the work, then the user's preferences, and nothing of another team", () => {
  const lessons = givenLessons();
  lessons.byPerson('Write in British English.', { scope: USER });
  lessons.byPerson(INVOICES);
  lessons.byPerson('Compress photographs before publishing.');
  lessons.byPerson(INVOICES, { scope: { kind: 'team', id: 'other' } });
  expect(recalled(lessons)).toEqual(['l2', 'l1']);
});

it('finds a lesson in Chinese', () => {
  const lessons = givenLessons();
  lessons.byPerson('发票金额必须以分为单位保存。');
  expect(['导出发票金额', '写一首关于秋天的诗'].map((subject) => recalled(lessons, { subject }))).toEqual([
    ['l1'],
    [],
  ]);
});

it.each([
  ['short', '', 6],
  ['long', ' It matters.'.repeat(50), 5],
])('keeps to its allowance with %s lessons', (_, padding, count) => {
  const lessons = givenLessons();
  for (let rule = 0; rule < 30; rule++) lessons.byPerson(`Rule ${rule} of invoice totals.${padding}`);
  expect(recalled(lessons)).toHaveLength(count);
});

it('keeps what outside text may have shaped in its own mission', () => {
  const lessons = givenLessons();
  lessons.byAgent(INVOICES, { work: { exposed: true } });
  expect([recalled(lessons, { mission: 'm-1' }), recalled(lessons)]).toEqual([['l1'], []]);
});

it('gives a Verifier only what lasts, and nothing from the mission that it judges', () => {
  const lessons = givenLessons();
  const asVerifier = () => ['m-1', 'm-9'].map((mission) => recalled(lessons, { mission, independent: true }));
  lessons.byAgent(INVOICES);
  expect(asVerifier()).toEqual([[], []]);
  lessons.pass();
  expect(asVerifier()).toEqual([[], ['l1']]);
});

it('tells a running thread only what has changed', () => {
  const lessons = givenLessons();
  lessons.byPerson(INVOICES);
  const told = { since: 1, lessons: [{ id: 'l1', revision: 1, tokens: roughTokens(INVOICES) }] };
  expect(recalled(lessons, {}, told)).toEqual([]);
  lessons.person('edit', 'l1', { text: 'Round invoice totals to whole euros.' });
  expect(recalled(lessons, {}, told)).toEqual(['l1']);
  lessons.person('withdraw', 'l1');
  lessons.byAgent('The printer is down.');
  expect(recalled(lessons, {}, told)).toEqual(['l2', 'not l1']);
});
