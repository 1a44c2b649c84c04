import { describe, expect, it } from '@jest/globals';
import { ENGINE } from '../log/journal.fixture.js';
import { specOf } from '../mission/mission-spec.js';
import { givenDirectory } from './directory.fixture.js';
import { specIn } from './mission-team.js';
import { EMPTY_DIRECTORY } from './records.js';

const team = 'crew';

describe('starters', () => {
  it('are added once, and stay away once deleted', () => {
    const { send } = givenDirectory();
    send('deleteTeam', { team: 'bug-fixes' });
    send('deleteCategory', { category: 'Growth' });
    expect(send('seed', {}, ENGINE)).toEqual([]);
  });

  it.each(['default', 'thorough'])('%s works as the built-in team does, stored or not', (name) => {
    const { journal, send } = givenDirectory();
    const work = ({ members, name, ...rest }) => ({
      ...rest,
      members: members.map(({ face, accent, ...member }) => member),
    });
    const builtIn = specOf({ goal: 'Go', team: name }, 'm', 0).team;
    const stored = specIn(journal.state, { goal: 'Go', team: name }, 'm', 0);
    expect([stored.teamId, work(stored.team)]).toEqual([name, work(builtIn)]);
    send('deleteTeam', { team: name });
    for (const directory of [journal.state, EMPTY_DIRECTORY])
      expect(specIn(directory, { goal: 'Go', team: name }, 'm', 0)).toMatchObject({
        teamId: undefined,
        team: builtIn,
      });
  });
});

describe('ids', () => {
  it.each([
    ['Ann', 'ann-2'],
    ['Élodie O’Neil', 'elodie-o-neil'],
    ['研究员', 'agent'],
    ['Leader', 'leader-2'],
    ['Thread 4', 'thread-4-agent'],
    ['x'.repeat(100), 'x'.repeat(48)],
  ])('an agent named %s is %s', (name, id) => {
    expect(givenDirectory().make('createAgent', { input: { name } }).id).toBe(id);
  });

  it("are not minted again, so that a new team has none of a deleted one's missions", () => {
    const { send, make } = givenDirectory();
    send('deleteTeam', { team });
    expect(make('createTeam', { input: { name: 'Crew', members: [{ agent: 'ann' }] } }).id).toBe('crew-2');
  });
});

describe('changes', () => {
  it('store only what differs, and null resets', () => {
    const { send, agent } = givenDirectory();
    const changes = { name: 'Ann', model: 'a/b', modes: { deep: true } };
    expect(send('updateAgent', { agent: 'ann', changes })).toEqual([
      { type: 'agentChanged', agent: 'ann', changes: { model: 'a/b', modes: { deep: true } } },
    ]);
    expect(send('updateAgent', { agent: 'ann', changes })).toEqual([]);
    send('updateAgent', { agent: 'ann', changes: { model: null, modes: { deep: null, rag: false } } });
    expect(agent('ann')).not.toHaveProperty('model');
    expect(agent('ann').modes).toEqual({ rag: false, work: true, deep: false });
  });

  it('hand the lead to the earliest member when the lead leaves, and clear links to it', () => {
    const given = givenDirectory();
    given.send('deleteAgent', { agent: 'ben' });
    expect(given.team().lead).toBe('ann');
    expect(given.team().members).toEqual([
      { agent: 'ann', role: 'worker', modes: {} },
      { agent: 'cy', role: 'verifier', modes: {} },
    ]);
  });

  it("give a swapped member's links, lead and place to the newcomer, but not its model", () => {
    const given = givenDirectory();
    given.send('updateMember', {
      team,
      agent: 'ben',
      changes: { trusts: 'cy', model: 'a/b', place: { x: 1, y: 2 } },
    });
    given.send('swapMember', { team, agent: 'ben', replacement: 'dee' });
    expect(given.team()).toMatchObject({
      lead: 'dee',
      members: [{ trusts: 'dee' }, {}, { reportsTo: 'dee' }],
    });
    expect(given.team().members[1]).toEqual({
      agent: 'dee',
      role: 'leader',
      trusts: 'cy',
      modes: {},
      place: { x: 1, y: 2 },
    });
  });

  it('replace all members at once, keeping places, the earliest as lead, and tenable defaults', () => {
    const given = givenDirectory();
    given.send('placeMembers', { team, places: [{ agent: 'cy', x: 5, y: 6 }] });
    given.send('updateTeam', {
      team,
      changes: { members: [{ agent: 'dee' }, { agent: 'cy', role: 'verifier', model: null }] },
    });
    expect(given.team()).toMatchObject({
      lead: 'cy',
      members: [{ agent: 'dee' }, { place: { x: 5, y: 6 } }],
    });
    expect([given.team().defaultWorker, given.team().defaultVerifiers]).toEqual([undefined, undefined]);
  });

  it('reorder members and categories', () => {
    const given = givenDirectory();
    given.send('moveMember', { team, agent: 'cy', index: 0 });
    given.send('moveCategory', { category: 'engineering', index: 5 });
    expect(given.team().members.map(({ agent }) => agent)).toEqual(['cy', 'ann', 'ben']);
    expect(given.journal.state.categories.slice(-2).map(({ id }) => id)).toEqual([
      'engineering',
      'uncategorized',
    ]);
  });

  it.each([
    ['createTeam', { input: { name: '  ', members: [{ agent: 'ann' }] } }, 'invalid: name: give a name'],
    [
      'createTeam',
      { input: { name: 'New', members: [] } },
      'invalid: members: a team needs at least one member',
    ],
    [
      'createTeam',
      { input: { name: ' CREW', members: [{ agent: 'ann' }] } },
      'conflict: There is already a team named "Crew"',
    ],
    [
      'createTeam',
      { input: { name: 'New', members: [{ agent: 'zed' }] } },
      'notFound: There is no agent "zed"',
    ],
    ['createAgent', { input: { id: 'ann', name: 'Other' } }, 'conflict: There is already an agent'],
    ['createAgent', { input: { id: 'leader', name: 'Other' } }, 'invalid: id: this name is reserved'],
    [
      'updateAgent',
      { agent: 'ann', changes: { id: 'anne' } },
      "invalid: id: an agent's id cannot be changed",
    ],
    ['updateAgent', { agent: 'ann', changes: { name: null } }, 'invalid: name: give a name'],
    ['updateTeam', { team, changes: { name: 'Thorough' } }, 'conflict: There is already a team'],
    ['updateTeam', { team, changes: { lead: 'dee' } }, 'invalid: lead: "dee" is not a member'],
    [
      'updateTeam',
      { team, changes: { defaultWorker: 'cy' } },
      'invalid: defaultWorker: "cy" is not a worker',
    ],
    ['updateTeam', { team, changes: { limits: { retries: 99 } } }, 'invalid: limits.retries'],
    ['updateTeam', { team, changes: { category: 'none' } }, 'notFound: There is no category'],
    ['updateMember', { team, agent: 'ben', changes: { reportsTo: 'cy' } }, 'would report to itself'],
    ['updateMember', { team, agent: 'ben', changes: { trusts: 'dee' } }, 'must name another member'],
    ['addMember', { team, member: { agent: 'ann' } }, 'conflict: "ann" is a member of this team already'],
    ['swapMember', { team, agent: 'ann', replacement: 'cy' }, 'conflict: "cy" is a member'],
    ['moveCategory', { category: 'growth', index: 6 }, 'invalid: index: give a number from 0 to 5'],
    ['deleteCategory', { category: 'Uncategorized' }, 'conflict: Uncategorized'],
    ['createRepository', { input: { name: 'Shop', path: '~/shop' } }, 'invalid: path: give the whole path'],
  ])('%s refuses %j', (type, fields, refusal) => {
    expect(givenDirectory().refusal(type, fields)).toContain(refusal);
  });
});

describe("a mission's request", () => {
  it("wins over the team's defaults, and an end date over its run time", () => {
    const { journal, send } = givenDirectory();
    send('updateTeam', {
      team,
      changes: { missionDefaults: { criteria: ['Saved'], runSeconds: 60, untilStopped: true } },
    });
    const spec = (request) => specIn(journal.state, { goal: 'Go', team, ...request }, 'm', 0);
    expect(spec({ criteria: undefined })).toMatchObject({
      criteria: ['Saved'],
      deadline: 60_000,
      untilStopped: true,
    });
    expect(spec({ criteria: [], untilStopped: false, endsAt: '1970-01-02T00:00:00Z' })).toMatchObject({
      criteria: [],
      deadline: 86_400_000,
      untilStopped: false,
    });
  });
});

describe('an import', () => {
  const file = {
    name: 'Crew',
    members: [
      { id: 'ann', role: 'worker', position: 'Digs' },
      { id: 'ann-2', role: 'verifier', reportsTo: 'ann' },
      { id: 'ben', role: 'worker', name: 'Ben' },
    ],
  };

  it('keeps both by default, with its links following the copy, and shares an agent that is alike', () => {
    const given = givenDirectory();
    const { id, notes } = given.make('importTeam', { file });
    expect(notes).toHaveLength(2);
    expect(given.team(id)).toMatchObject({
      ...{ name: 'Crew (2)', lead: 'ann-3' },
      members: [{ agent: 'ann-3' }, { agent: 'ann-2', reportsTo: 'ann-3' }, { agent: 'ben' }],
    });
    expect(given.agent('ann').position).toBe('');
  });

  it('adds nothing when the same file comes again', () => {
    const { make, journal } = givenDirectory();
    const first = make('importTeam', { file });
    const { agents, teams } = journal.state;
    expect(make('importTeam', { file }).id).toBe(first.id);
    expect([journal.state.agents, journal.state.teams]).toEqual([agents, teams]);
  });

  it('replaces or refuses when told to', () => {
    const given = givenDirectory();
    expect(given.refusal('importTeam', { file, onClash: 'refuse' })).toContain(
      'different agent with the id "ann"',
    );
    expect(given.make('importTeam', { file, onClash: 'replace' }).id).toBe('crew');
    expect([given.agent('ann').position, given.team().lead]).toEqual(['Digs', 'ann']);
  });

  it('takes a file that names a stand-in, and tells a team from an agent', () => {
    const { refusal } = givenDirectory();
    const lone = { name: 'Lone', defaultWorker: 'worker', members: [{ id: 'solo', role: 'leader' }] };
    expect(refusal('importTeam', { file: lone })).toBe('accepted');
    expect(refusal('importAgent', { file: lone })).toContain('describes a team');
    expect(refusal('importTeam', { file: { name: 'Eve', position: 'Tests' } })).toContain(
      'describes an agent',
    );
  });
});
