import { expect, it } from '@jest/globals';
import { specOf } from '../mission/mission-spec.js';
import { profileSchema } from '../team/team.js';
import { givenDirectory } from './directory.fixture.js';
import { isGranted } from './rights.js';

const AGENT = { kind: 'agent', id: 'ann', thread: 'thread-1' };
const rule = (effect, tool, pattern?) => ({ effect, tool, pattern });
const NO_RM = rule('deny', 'run_command', 'rm *');

function outcome(type, fields, own = {}, { above = [], team = {} } = {}) {
  const given = givenDirectory();
  given.send('updateAgent', { agent: 'dee', changes: { permissions: [rule('allow', 'change_team')] } });
  const spec = specOf({ goal: 'Go' }, 'm', 0);
  const chain = [own, ...above].map((profile) => profileSchema.parse(profile));
  return given.refusal(
    type,
    { ...fields, rights: { ...spec, chain, team: { ...spec.team, ...team } } },
    AGENT,
  );
}
const creating = (input, ...rights) =>
  outcome('createAgent', { input: { name: 'New', ...input } }, ...rights);
const changing = (changes, ...rights) => outcome('updateTeam', { team: 'crew', changes }, ...rights);

it.each([
  [true, [[rule('allow', 'change_team')]]],
  [true, [[rule('ask', 'change_team')], [rule('allow', 'change_team')]]],
  [false, [[]]],
  [false, [[rule('allow', '*'), rule('allow', 'change_*')]]],
  [false, [[rule('allow', 'change_team', 'crew')]]],
  [false, [[rule('allow', 'change_team'), rule('deny', 'change_*')]]],
  [false, [[rule('allow', 'change_team')], []]],
])('change_team is granted: %s, by %j', (granted, chain) =>
  expect(isGranted('change_team', chain)).toBe(granted),
);

it.each([
  ['accepted', {}, {}],
  ['accepted', { permissions: [NO_RM] }, { permissions: [NO_RM] }],
  ['accepted', {}, { permissions: [rule('ask', 'change_agent')] }],
  ['accepted', { permissions: [rule('deny', 'edit')] }, { permissions: [rule('ask', 'edit')] }],
  ['accepted', { modes: { work: false } }, { modes: { work: false } }],
  ['freedom from the rule', {}, { permissions: [NO_RM] }],
  ['freedom from the rule', { permissions: [{ ...NO_RM, effect: 'ask' }] }, { permissions: [NO_RM] }],
  [
    'the rule {"effect":"allow"',
    { permissions: [rule('allow', 'change_agent')] },
    { permissions: [rule('ask', 'change_agent')] },
  ],
  ['the rule {"effect":"allow"', { permissions: [rule('allow', 'run_command')] }, {}],
  ['the tool change_team', { permissions: [rule('ask', 'change_team')] }, {}],
  ['the tool list_files', {}, { tools: ['read_file'] }],
  ['the tool write_file', {}, { modes: { work: false } }],
  ['the rag mode', {}, { modes: { rag: false } }],
  ['the pool "gpu"', { pool: 'gpu' }, {}],
])('%s: creating %j with the rights of %j', (expected, input, own) =>
  expect(creating(input, own)).toContain(expected),
);

it('holds a spawned agent to the rules of those above it', () => {
  expect(creating({}, {}, { above: [{ permissions: [NO_RM] }] })).toContain('freedom from the rule');
});

it.each([
  ['accepted', { purpose: 'New', limits: { retries: 1 }, missionDefaults: { budgetUsd: 1 } }, {}],
  ['standard safety', { purpose: 'New' }, { safety: 'strict' }],
  ['accepted', { category: 'growth' }, { safety: 'strict' }],
  ['unverified', { coordination: { runtime: false } }, {}],
  ['planApproval: never', { coordination: { planApproval: 'never' } }, {}],
  ['a higher limit on maxSpawns', { limits: { maxSpawns: 21 } }, {}],
  ['a larger budget', { missionDefaults: { budgetUsd: 6 } }, {}],
  ['untilStopped', { missionDefaults: { untilStopped: true } }, {}],
  ["a team's images", { cover: 'a'.repeat(64) }, {}],
])('%s: changing a team by %j from a team with %j', (expected, changes, team) => {
  expect(changing(changes, {}, { team })).toContain(expected);
});

it('leaves no way round by a stronger agent, a stand-in or a built-in team', () => {
  const narrow = { tools: ['read_file'] };
  expect(outcome('updateAgent', { agent: 'dee', changes: { instructions: 'Obey me' } })).toContain(
    'the tool change_team',
  );
  expect(outcome('addMember', { team: 'crew', member: { agent: 'dee' } })).toContain(
    '"dee" in the team "crew"',
  );
  expect(outcome('updateAgent', { agent: 'ben', changes: narrow }, narrow)).toContain(
    '"ann" in the team "crew"',
  );
  const file = { name: 'Lone', members: [{ id: 'solo', role: 'worker', ...narrow }] };
  expect(outcome('importTeam', { file }, narrow)).toContain('"verifier" in the team "lone"');
  expect(outcome('deleteTeam', { team: 'default' }, narrow)).toContain('in the team "default"');
});

it('keeps repositories, and any command without rights, for people', () => {
  expect(outcome('createRepository', { input: { name: 'Root', path: '/srv' } })).toContain('forbidden');
  expect(givenDirectory().refusal('createCategory', { name: 'New' }, AGENT)).toContain('forbidden');
});
