import { describe, expect, it } from '@jest/globals';
import { ENGINE, Journal, PERSON, refusalOf, typesOf } from '../log/journal.fixture.js';
import { running, Scenario, task } from '../mission/scenario.fixture.js';
import { conversationDecider, instructionIn, newsOf, sharedFiles } from './index.js';

const CAP = { microUsd: 100, tokens: 100 };
const amount = (both) => ({ microUsd: both, tokens: both });

function opened() {
  const journal = new Journal(conversationDecider, 'c-1');
  journal.send({ type: 'open', team: 'default' }, PERSON);
  journal.send({ type: 'follow', mission: 'm-1' }, ENGINE);
  return Object.assign(journal, {
    say: (text, more = {}, actor = PERSON) =>
      journal.send({ type: 'say', said: { text, files: [], ...more } }, actor),
    engine: (command) => journal.send(command, ENGINE),
    hear: (state, rulings = {}) =>
      journal.send(
        { type: 'report', mission: 'm-1', version: state.version, news: newsOf(state), rulings },
        ENGINE,
      ),
    kinds: () => journal.state.entries.map(({ kind }) => kind),
  });
}

describe("the lead's turns", () => {
  it("take one person's messages at a time, and wait for files that are still being fetched", () => {
    const desk = opened();
    const other = { kind: 'person', id: 'slack:U2' };
    desk.say('one');
    desk.say('two');
    desk.say('three');
    desk.say('four', {}, other);
    desk.say('five', { files: [{ name: 'a.txt', ref: 'x' }] }, other);
    const turns = [];
    const finish = () => {
      turns.push(desk.state.turn.entries);
      desk.engine({ type: 'endTurn', turn: desk.state.turn.number, call: 0, posts: [] });
    };
    while (desk.state.turn) finish();
    expect(turns).toEqual([[1], [2, 3], [4]]);
    desk.engine({ type: 'recordFiles', entry: 5, files: [{ name: 'a.txt', problem: 'It is too large.' }] });
    expect(desk.state.turn.entries).toEqual([5]);
    expect(desk.state.entries.at(-1).text).toBe('a.txt was not kept: It is too large.');
    expect(desk.replay()).toEqual(desk.state);
  });

  it('charge a lost call, shut out its runner, and never reserve past the cap of the day', () => {
    const desk = opened();
    const start = (turn, call) =>
      typesOf(desk.engine({ type: 'startCall', turn, call, reserved: amount(40), dailyCap: CAP }));
    desk.say('Hello');
    start(1, 1);
    expect(start(1, 2)).toEqual(['deskCallEnded', 'deskCallStarted']);
    expect(refusalOf(() => desk.engine({ type: 'endCall', turn: 1, call: 1, spent: amount(1) }))).toMatch(
      /^fenced/,
    );
    expect(start(1, 3)).toEqual(['deskCallEnded', 'entryPosted', 'deskTurnEnded']);
    expect(desk.state.spent).toEqual(amount(80));
    desk.clock.now += 86_400_000;
    desk.say('Tomorrow');
    expect(start(2, 1)).toEqual(['deskCallStarted']);
  });

  it('cannot be asked for by an agent, nor without bound', () => {
    const desk = opened();
    expect(refusalOf(() => desk.say('Hello', {}, { kind: 'agent', id: 'lead' }))).toMatch(/^forbidden/);
    for (let count = 0; count < 51; count += 1) desk.say('Again');
    expect(refusalOf(() => desk.say('Again'))).toMatch(/^limit: 50 messages/);
    expect(typesOf(desk.say('/stop #1'))).toEqual(['personSpoke']);
  });

  it("lose, on a bare /stop, just its sender's unanswered messages", () => {
    const desk = opened();
    desk.say('one');
    desk.engine({ type: 'startCall', turn: 1, call: 1, reserved: amount(40), dailyCap: CAP });
    desk.say('two', {}, { kind: 'person', id: 'slack:U2' });
    desk.say('three');
    expect(desk.say('/stop')).toContainEqual({ type: 'messagesWithdrawn', entries: [1, 3] });
    expect(desk.state).toMatchObject({
      turn: { entries: [2] },
      waiting: { lead: [], engine: [] },
      spent: amount(40),
    });
    expect(refusalOf(() => desk.engine({ type: 'endCall', turn: 1, call: 1, spent: amount(1) }))).toMatch(
      /^fenced/,
    );
    // With nothing left to take back, it is for a mission.
    expect(desk.say('/stop')).toMatchObject([{ type: 'personSpoke', for: 'engine' }]);
    expect(desk.replay()).toEqual(desk.state);
  });
});

describe('news', () => {
  it('is told once, and a state that comes late changes nothing but who settled a request', () => {
    const [desk, mission] = [opened(), new Scenario({ approvePlans: false })];
    mission.plan([task('a'), task('b')]);
    const asking = mission.state;
    desk.hear(asking);
    expect(desk.hear(asking)).toEqual([]);
    mission.person({ type: 'approve' });
    const approved = mission.state;
    mission.complete('a');
    desk.hear(mission.state);
    expect(desk.hear(asking)).toEqual([]);
    expect(desk.state.entries[2].settled).toBe('No longer open.');
    desk.hear(approved, { 'request-1': 'Approved by admin.' });
    expect(desk.state.entries.slice(1)).toMatchObject([
      { text: expect.stringContaining('1 of 2 tasks done') },
      { settled: 'Approved by admin.' },
    ]);
    expect(desk.kinds()).toEqual(['started', 'progress', 'decision']);
  });

  it('tells of an outage once, however often the engine tries again', () => {
    const [desk, mission] = [opened(), running()];
    for (let tries = 0; tries < 3; tries += 1) {
      mission.endTurn(
        mission.worker('a'),
        { kind: 'provider', cause: 'outage', reason: `Fault ${tries}.` },
        { answered: false },
      );
      desk.hear(mission.state);
      mission.after(3_600_000);
      desk.hear(mission.state);
    }
    expect(desk.kinds()).toEqual(['started', 'progress', 'stuck']);
    expect(desk.state.entries[2].settled).toBeUndefined();
    const key = () => newsOf(mission.state).at(-1).key;
    const first = key();
    mission.endTurn(mission.worker('a'));
    desk.hear(mission.state);
    expect(desk.state.entries[2].settled).toBe('No longer open.');
    mission.person({ type: 'prompt', to: 'a', text: 'Go on' });
    mission.endTurn(
      mission.worker('a'),
      { kind: 'provider', cause: 'quota', reason: 'Empty.' },
      { answered: false },
    );
    expect([first, key()]).toEqual(['provider-1', 'provider-2']);
  });

  it('tells of a second stall, and of a second result in the same words', () => {
    const [desk, mission] = [opened(), running()];
    for (let stalls = 0; stalls < 2; stalls += 1) {
      mission.endTurn(mission.worker('a'), { kind: 'aborted' });
      desk.hear(mission.state);
      mission.person({ type: 'resume' });
      desk.hear(mission.state);
    }
    mission.complete('a');
    for (let results = 0; results < 2; results += 1) {
      mission.finish();
      mission.endTurn(mission.state.leader);
      mission.judge(undefined, 'pass');
      desk.hear(mission.state);
      mission.person({ type: 'prompt', to: 'leader', text: 'Once more' });
      desk.hear(mission.state);
    }
    expect(desk.kinds().filter((kind) => kind !== 'progress')).toEqual([
      'started',
      'stuck',
      'stuck',
      'result',
      'result',
    ]);
  });

  it('keeps the progress of a large mission within one chat message', () => {
    const tasks = Array.from({ length: 40 }, (_, index) => task(`t${index}`, { title: 'long '.repeat(40) }));
    const { text } = newsOf(running(tasks).state).find(({ kind }) => kind === 'progress');
    expect(text).toMatch(/and \d+ more/);
    expect(text.length).toBeLessThan(2900);
  });
});

describe('a typed reply', () => {
  function asking(kind) {
    const desk = opened();
    const mission = kind === 'plan' ? new Scenario({ approvePlans: false }) : running();
    if (kind === 'plan')
      mission.plan([task('a', { title: '__init__.py, a*b*c and [x](y) in snake_case' }), task('b')]);
    else
      mission.agent(mission.worker('a'), {
        type: 'requestApproval',
        call: '1.1',
        tool: 'deploy',
        arguments: '{}',
        risk: 'critical',
        snapshot: 'empty',
      });
    desk.hear(mission.state);
    return { desk, mission };
  }

  it.each([
    ['plan', 'Yes please!', 'approve'],
    ['plan', 'ok, thanks', 'approve'],
    ['plan', '好的', 'approve'],
    ['plan', 'No thanks', 'reject'],
    ['plan', 'yes but skip b', 'respond'],
    ['plan', 'What does task 2 do?', undefined],
    ['action', 'Approve.', 'approve'],
    ['action', 'reject', 'reject'],
    ['action', 'ok', 'unclear'],
    ['action', 'Ada, have a look', undefined],
  ])('to the %s: %s', (kind, text, meant) => {
    const instruction = instructionIn(asking(kind).desk.state, { text, files: [], replyTo: 3 });
    expect(instruction?.action?.type ?? instruction?.type).toBe(meant);
  });

  it('goes to the lead once its request is settled, also after "Revise"', () => {
    const { desk, mission } = asking('plan');
    desk.say('', { replyTo: 3, choice: 'revise' });
    desk.engine({ type: 'handle', entry: 4, posts: [], invitesRevision: true });
    mission.person({ type: 'approve' });
    desk.hear(mission.state);
    expect(desk.say('Something else')[0]).toEqual({
      type: 'personSpoke',
      for: 'lead',
      said: { text: 'Something else', files: [] },
    });
    expect(desk.say('Sorry, skip b', { replyTo: 3 })[0].for).toBe('lead');
  });

  it('is to a plan whose titles Markdown leaves as they are', () => {
    expect(asking('plan').desk.state.entries[2].text).toContain(
      String.raw`\_\_init\_\_.py, a\*b\*c and [x\](y) in snake_case`,
    );
  });
});

it('shares the latest files that fit, and none from before /forget', () => {
  const file = (name, megabytes = 1) => ({
    text: '',
    files: [{ name, blob: `${name}${megabytes}`, bytes: megabytes * 2 ** 20 }],
  });
  const forget = { text: '/forget', files: [] };
  expect([...sharedFiles([file('a'), forget, file('b'), file('c'), file('b', 2)]).values()]).toEqual([
    'c1',
    'b2',
  ]);
  expect([...sharedFiles([...'abcdefg'].map((name) => file(name, 100))).keys()]).toEqual([...'cdefg']);
});

describe('what people type', () => {
  it.each([
    ['/STATUS ', { type: 'status' }],
    ['How’s it going?', { type: 'status' }],
    ['／stop　#2', { type: 'stop', mission: 2 }],
    ['/pause mission 3', { type: 'pause', mission: 3 }],
    ['/stop it', { type: 'unclear' }],
    ['/budget 20', { budgetUsd: 20 }],
    ['/budget #2 $1,000.50', { mission: 2, budgetUsd: 1000.5 }],
    ['/budget 8M tokens', { budgetTokens: 8_000_000 }],
    ['/budget 12 USD', { budgetUsd: 12 }],
    ['/budget 8m', { type: 'unclear' }],
    ['/budget 500000', { type: 'unclear' }],
    ['/budget 7,50', { type: 'unclear' }],
    ['/budget -5', { type: 'unclear' }],
    ['/budget $5 tokens', { type: 'unclear' }],
    ['/mission Fix it\nand test it', { goal: 'Fix it\nand test it' }],
    ['/statsu', { type: 'unclear' }],
  ])('%s', (text, meant) => {
    expect(instructionIn(opened().state, { text: text.trim(), files: [] })).toMatchObject(meant);
  });

  it.each(['/etc/hosts is wrong', '/tmp is full', 'yes', 'What is the status of the law?'])(
    '%s is for the lead',
    (text) => {
      expect(instructionIn(opened().state, { text, files: [] })).toBeUndefined();
    },
  );
});
