import { refusalOf, typesOf } from '../../log/journal.fixture.js';
import { running, task } from '../scenario.fixture.js';

function underReview() {
  const mission = running([task('a', { criteria: ['One', 'Two'] }), task('b', { dependsOn: ['a'] })]);
  mission.submit('a');
  return mission;
}

const finding = (criterion, evidence = ['ev-1'], met = true) => ({ criterion, met, evidence, note: '' });

describe('Self-approval', () => {
  it('refuses a verdict from the producer, and from the Leader', () => {
    const mission = underReview();
    for (const thread of [mission.worker('a'), mission.state.leader]) {
      expect(refusalOf(() => mission.verdict(thread, 'pass'))).toBe(
        'forbidden: Only a verifier may do this.',
      );
    }
    expect(mission.taskStates).toEqual({ a: 'verifying', b: 'pending' });
  });

  it('refuses a verdict from an earlier producer, and never lets a Verifier become one', () => {
    const mission = running();
    const first = mission.worker('a');
    const handOver = (agent) =>
      mission.agent(first, { type: 'handOver', agent, note: 'Yours', snapshot: 'half' });
    expect(refusalOf(() => handOver('vic'))).toMatch(/^notFound/);
    expect(refusalOf(() => mission.spawn(first, { agent: 'vic' }))).toMatch(/^notFound/);
    handOver('bob');
    mission.submit('a');
    expect(mission.review('a')).toMatchObject({ producers: ['ann', 'bob'], base: 'empty' });
    expect(refusalOf(() => mission.verdict(first, 'pass'))).toMatch(/^forbidden/);
  });

  it('refuses a verdict for an older attempt', () => {
    const mission = underReview();
    const old = mission.verifier('a');
    mission.decide('a', 'restart');
    mission.submit('a');
    expect(refusalOf(() => mission.verdict(old, 'pass'))).toMatch(/^forbidden/);
    expect(mission.taskStates).toEqual({ a: 'verifying', b: 'pending' });
  });
});

describe('Invented evidence', () => {
  it.each([
    ['no tool call', {}, [], 'cites no evidence'],
    ['an invented id', {}, ['ev-9'], '"ev-9" is not evidence'],
    ['a run from before the last edit', { snapshot: 'a-0' }, ['ev-1'], '"ev-1" is not evidence'],
    ["another thread's result", { thread: 'thread-2' }, ['ev-1'], '"ev-1" is not evidence'],
    ['a result from files that it changed', { flaw: 'you changed x' }, ['ev-1'], 'cannot support a pass'],
  ])('refuses a pass with %s', (_, changes, cited, fault) => {
    const mission = underReview();
    const thread = mission.verifier('a');
    const gathered = [{ id: 'ev-1', thread, snapshot: 'a-1', tool: 'run_command', ...changes }];
    const findings = [finding(1, cited), finding(2, cited)];
    expect(refusalOf(() => mission.verdict(thread, 'pass', { gathered, findings }))).toContain(fault);
  });
});

describe('Pass with a failure in it', () => {
  it.each([
    ['an unmet criterion', [finding(1), finding(2, ['ev-1'], false)], 'Criterion 2 is not met'],
    [
      'a criterion both met and unmet',
      [finding(1), finding(2), finding(2, [], false)],
      'Criterion 2 is not met',
    ],
    ['a criterion left out', [finding(1), finding(1)], 'Missing: 2'],
    ['a criterion that does not exist', [finding(0), finding(1), finding(2)], 'no criterion 0'],
  ])('refuses a pass with %s', (_, findings, fault) => {
    const mission = underReview();
    expect(refusalOf(() => mission.verdict(mission.verifier('a'), 'pass', { findings }))).toContain(fault);
  });

  it('refuses a fail that names nothing wrong', () => {
    const mission = underReview();
    const refusal = refusalOf(() =>
      mission.verdict(mission.verifier('a'), 'fail', { findings: [finding(1)] }),
    );
    expect(refusal).toContain('A fail needs a finding');
  });
});

describe('Evidence gate that loops', () => {
  const fault = { kind: 'fault', cause: 'mistakes', reason: 'Bad ids.' };

  it('lists the valid ids', () => {
    const mission = underReview();
    const refusal = refusalOf(() =>
      mission.verdict(mission.verifier('a'), 'pass', { findings: [finding(1, ['x'])] }),
    );
    expect(refusal).toContain('Valid evidence ids: ev-1 (read_file).');
  });

  it('replaces a Verifier that fails by its own fault, twice, and costs the Worker no retry', () => {
    const mission = underReview();
    for (let restart = 0; restart < 2; restart++) {
      expect(typesOf(mission.endTurn(mission.verifier('a'), fault))).toContain('threadAdmitted');
    }
    mission.endTurn(mission.verifier('a'), fault);
    expect(mission.task('a')).toMatchObject({
      attempts: 1,
      rejections: 0,
      obstacle: { cause: 'inconclusive' },
    });
    mission.decide('a', 'retry');
    mission.judge('a', 'pass');
    expect(mission.task('a')).toMatchObject({ state: 'done', attempts: 1 });
  });
});
