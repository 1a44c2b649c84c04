import { checkAgentsRequest, directoryDecider, resolveMember, specOf } from '../index.js';
import { running, task } from '../mission/scenario.fixture.js';
import { protocolsDecider } from '../protocols/index.js';
import { scheduleDecider } from '../schedule/schedule.js';
import { Journal, refusalOf } from './journal.fixture.js';

const on = (channel) => ({ kind: 'person', id: 'admin', channel }) as const;

function asking(risk) {
  const mission = running();
  const call = { call: '1.1', tool: 'run_command', arguments: '{}', snapshot: 'empty' };
  mission.agent(mission.worker('a'), { type: 'requestApproval', ...call, risk });
  return mission;
}

describe.each(['mcp', 'a2a', 'agent'])('a caller on the channel %s', (channel) => {
  const actor = on(channel);

  it.each(['high', 'critical'])('cannot approve an action of %s risk, which a person still can', (risk) => {
    const mission = asking(risk);
    expect(refusalOf(() => mission.journal.send({ type: 'approve' }, actor))).toContain(
      `A person must approve request-1, since its risk is ${risk}`,
    );
    mission.journal.send({ type: 'approve' }, on('console'));
    expect(mission.requests).toEqual([]);
  });

  it('approves plans and lesser actions, and rejects any', () => {
    const planned = running([task('a'), task('b')], { approvePlans: false });
    for (const [mission, type] of [
      [planned, 'approve'],
      [asking('medium'), 'approve'],
      [asking('critical'), 'reject'],
    ] as const) {
      expect(mission.requests).toHaveLength(1);
      mission.journal.send({ type }, actor);
      expect(mission.requests).toEqual([]);
    }
  });

  it('cannot override a verdict, or bring in other permissions', () => {
    const mission = running();
    mission.submit('a');
    mission.person({ type: 'pause' });
    const member = resolveMember({ id: 'ann', role: 'worker' }, 'test/model');
    for (const command of [
      { type: 'override', task: 'a', verdict: 'pass', note: 'Fine' },
      { type: 'addMember', member, replaces: 'ann' },
      { type: 'changeLead', agent: 'bob' },
    ])
      expect(refusalOf(() => mission.journal.send(command, actor))).toContain('A person must');
  });

  it.each([
    [directoryDecider, { type: 'createAgent', key: 'k', input: { name: 'Free' } }],
    [scheduleDecider, { type: 'create', timing: { everySeconds: 60 }, mission: { goal: 'Go' } }],
    [protocolsDecider, { type: 'delete', name: 'mine' }],
  ])('cannot change what later missions start from', (decider, command) => {
    expect(refusalOf(() => new Journal(decider, 'x').send(command, actor))).toContain('A person must');
  });
});

describe("an outside agent's request for a mission", () => {
  const permissions = [{ effect: 'ask', tool: 'run_command', pattern: 'deploy*' }];
  const team = { name: 't', safety: 'strict', members: [{ id: 'lead', role: 'leader', permissions }] };
  function check(request, { channel = 'agent', stored = {}, unsandboxed = false } = {}) {
    const spec = specOf({ goal: 'Go', ...stored, ...request, team }, 'test/model', 0);
    return () => checkAgentsRequest(on(channel), { goal: 'Go', ...request }, spec, unsandboxed);
  }

  it.each([
    [{ team }, {}],
    [{ allowedHosts: ['example.com'] }, {}],
    [{ setup: 'make' }, {}],
    [{ checks: ['npm test && deploy now'] }, {}],
    [{ checks: ['npm test'] }, { unsandboxed: true }],
    [{ checks: ['npm test'] }, { stored: { allowedHosts: ['example.com'] } }],
  ])('cannot hold %j with %j, as a person’s can', (request, options) => {
    expect(check(request, options)).toThrow('A person must');
    expect(check(request, { ...options, channel: 'cli' })).not.toThrow();
  });

  it('may hold a check that the team can run, and keeps what a person has stored', () => {
    expect(check({ checks: ['npm test'] })).not.toThrow();
    expect(check({}, { stored: { setup: 'make', allowedHosts: ['example.com'] } })).not.toThrow();
  });
});
