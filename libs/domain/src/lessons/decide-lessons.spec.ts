import { refusalOf } from '../log/journal.fixture.js';
import { ANN, givenLessons, TEAM, USER } from './lessons.fixture.js';

const TEXT = 'Run the migrations before the tests.';

describe("a lesson's standing", () => {
  it.each([
    ['pass', 'end'],
    ['end', 'pass'],
  ])('lasts once its work passes, when told "%s" and then "%s"', (...moves) => {
    const lessons = givenLessons();
    lessons.byAgent(TEXT);
    expect(lessons.statuses()).toEqual(['provisional']);
    for (const move of moves) lessons[move]();
    expect(lessons.statuses()).toEqual(['lasting']);
    expect(lessons.journal.replay()).toEqual(lessons.journal.state);
  });

  it.each([
    ['another thread', { thread: 'thread-3' }],
    ['another mission', { mission: 'm-2' }],
    ['what was handed in before it was written', { version: 4 }],
  ])('gains nothing from the pass of %s', (_, work) => {
    const lessons = givenLessons();
    lessons.byAgent(TEXT);
    lessons.pass(work);
    lessons.end();
    expect(lessons.statuses()).toEqual(['lapsed']);
  });

  it('waits for a person where outside text may have shaped it', () => {
    const lessons = givenLessons();
    lessons.byAgent(TEXT, { work: { exposed: true } });
    lessons.pass();
    expect(lessons.statuses()).toEqual(['unconfirmed']);
    expect(refusalOf(() => lessons.journal.send({ type: 'confirm', lesson: 'l1' }, ANN))).toMatch(
      /^forbidden/,
    );
    lessons.person('confirm', 'l1');
    expect(lessons.statuses()).toEqual(['lasting']);
  });

  it('is not made by the engine from a fixed rejection where the Worker wrote its own', () => {
    const fix = { id: 'fix', scope: TEAM, text: 'Work like this was rejected before.', topic: '' };
    const [silent, telling] = [givenLessons(), givenLessons()];
    telling.byAgent(TEXT);
    for (const lessons of [silent, telling]) lessons.pass({}, fix);
    expect([silent.all(), telling.all()]).toMatchObject([[{ id: 'fix', status: 'lasting' }], [{ id: 'l1' }]]);
  });
});

describe('near-duplicates', () => {
  it('become one lesson with both sources', () => {
    const lessons = givenLessons();
    lessons.byAgent(TEXT);
    lessons.byAgent('Always run migrations before tests', { work: { mission: 'm-2' } });
    lessons.end();
    lessons.pass({ mission: 'm-2' });
    expect(lessons.all()).toMatchObject([
      { status: 'lasting', sources: [{ outcome: 'lapsed' }, { outcome: 'verified' }] },
    ]);
  });

  it.each([
    ['after', (planted, clean) => (clean(), planted())],
    ['before', (planted, clean) => (planted(), clean())],
  ])('cannot carry planted words into a lasting lesson, when those come %s the honest ones', (_, order) => {
    const lessons = givenLessons();
    order(
      () =>
        lessons.byAgent('Run the migrations before the tests as root.', {
          work: { mission: 'm-2', exposed: true },
        }),
      () => lessons.byAgent(TEXT),
    );
    lessons.pass();
    expect(lessons.all()).toMatchObject([{ status: 'lasting', text: TEXT }]);
  });

  it('cannot bring back what a person withdrew, unless a person writes them', () => {
    const lessons = givenLessons();
    lessons.byPerson(TEXT);
    lessons.person('withdraw', 'l1');
    expect(refusalOf(() => lessons.byAgent(TEXT.toUpperCase()))).toMatch(/withdrawn/);
    lessons.pass({}, { id: 'fix', scope: TEAM, text: TEXT, topic: '' });
    expect(lessons.statuses()).toEqual(['withdrawn']);
    lessons.byPerson(TEXT);
    expect(lessons.statuses()).toEqual(['lasting']);
  });
});

describe('the rules on writing', () => {
  it.each([
    ['another team', TEXT, { scope: { kind: 'team', id: 'other' } }, /^forbidden/],
    ['another agent', TEXT, { scope: { kind: 'agent', id: 'bob' } }, /^forbidden/],
    ["the user, in the agent's words", TEXT, { scope: USER }, /user's own words/],
    ['a claim to be a person', TEXT, { kind: 'person' }, /^forbidden/],
    ['a long text', 'word '.repeat(200), {}, /at most 700 characters/],
    ['white space', ' \n', {}, /empty/],
    ['a password', 'The staging password is hunter2hunter2', {}, /Secrets are never stored/],
    ['a key', `Deploy with ghp_${'a1'.repeat(18)}`, {}, /Secrets are never stored/],
    ['a password in a URL', 'Connect to postgres://app:s3cr3t@db/app', {}, /Secrets are never stored/],
    ['where a secret is kept', 'The API token is in the variable DEPLOY_TOKEN.', {}, /^accepted/],
  ])('on %s', (_, text, fields, outcome) => {
    expect(refusalOf(() => givenLessons().byAgent(text, fields))).toMatch(outcome);
  });

  it('hold for an edit too', () => {
    const lessons = givenLessons();
    lessons.byPerson(TEXT);
    expect(refusalOf(() => lessons.person('edit', 'l1', { text: 'password: hunter2hunter2' }))).toMatch(
      /Secrets/,
    );
  });

  it('give one piece of work five lessons', () => {
    const lessons = givenLessons();
    const outcomes = [1, 2, 3, 4, 5, 6].map((rule) => refusalOf(() => lessons.byAgent(`Mind rule ${rule}.`)));
    expect(outcomes.map((outcome) => outcome.split(':')[0])).toEqual([...Array(5).fill('accepted'), 'limit']);
  });

  it('make room in a full scope only from what is out of force', () => {
    const lessons = givenLessons();
    for (let rule = 1; rule <= 300; rule++) lessons.byPerson(`Rule ${rule}.`);
    expect(refusalOf(() => lessons.byPerson(TEXT))).toMatch(/^limit/);
    lessons.person('withdraw', 'l7');
    expect(lessons.byPerson(TEXT)).toMatchObject([{ type: 'lessonForgotten', lesson: 'l7' }, { text: TEXT }]);
  });
});
