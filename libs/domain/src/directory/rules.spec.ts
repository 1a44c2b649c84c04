import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { Journal, PERSON } from '../log/journal.fixture.js';
import { directoryDecider } from './decide/decide-directory.js';
import { givenDirectory } from './directory.fixture.js';
import { specIn } from './mission-team.js';
import { teamFileOf } from './team-file.js';

const one = fc.constantFrom;
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const agent = one('ann', 'ben', 'cy', 'dee', 'worker');
const team = one('crew', 'crew', 'Other');
const category = one('growth', 'Extra', 'uncategorized');
const name = one('Crew', 'Other', 'OTHER', ' ');
const role = one('worker', 'verifier', 'leader');
const link = fc.option(agent);
const seat = {
  role,
  reportsTo: link,
  trusts: link,
  model: one('a/b', null),
  modes: some({ work: one(false, null) }),
};
const member = fc.record({ agent, role, reportsTo: link }, { requiredKeys: ['agent'] });
const members = fc.array(member, { maxLength: 3 });
const settings = {
  name,
  category,
  lead: link,
  defaultWorker: link,
  defaultVerifiers: fc.array(agent, { maxLength: 1 }),
  members,
};
const onlyOne = (fields) =>
  fc.oneof(...Object.entries(fields).map(([field, value]) => fc.record({ [field]: value })));

const COMMANDS = {
  createAgent: { input: agent.map((id) => ({ id, name: id })) },
  updateAgent: { agent, changes: some({ position: one('A', null), modes: some({ deep: fc.boolean() }) }) },
  deleteAgent: { agent },
  createTeam: { input: fc.record({ name, category, members }) },
  updateTeam: { team, changes: onlyOne(settings) },
  deleteTeam: { team: one('Other') },
  addMember: { team, member },
  updateMember: { team, agent, changes: onlyOne(seat) },
  removeMember: { team, agent },
  swapMember: { team, agent, replacement: agent },
  moveMember: { team, agent, index: fc.nat(3) },
  placeMembers: {
    team,
    places: fc.array(fc.record({ agent, x: fc.nat(9), y: fc.nat(9) }), { maxLength: 2 }),
  },
  createCategory: { name: one('Extra') },
  deleteCategory: { category },
};
const command = fc.oneof(
  ...Object.entries(COMMANDS).map(([type, fields]) => fc.record({ type: fc.constant(type), ...fields })),
);

/** The rules as the manual gives them, written without the decider's own checks. */
function expectSound({ agents, teams, categories }, stored) {
  const ids = stored.members.map((member) => member.agent);
  const superior = new Map(stored.members.map((member) => [member.agent, member.reportsTo]));
  expect(stored.name.trim()).not.toBe('');
  expect(
    [...teams.values()].filter(({ name }) => name.toLowerCase() === stored.name.toLowerCase()),
  ).toHaveLength(1);
  expect(categories.map(({ id }) => id)).toContain(stored.category);
  expect([...new Set(ids)].filter((id) => agents.has(id))).toEqual(ids);
  expect(ids).toContain(stored.lead);
  for (const { agent: id, reportsTo, trusts } of stored.members) {
    for (const other of [reportsTo, trusts].filter(Boolean))
      expect(ids.filter((one) => one !== id)).toContain(other);
    expect(ids.reduce((above) => superior.get(above), id)).toBeUndefined();
  }
}

it('keeps every team sound, able to start, and whole in an export, whatever is done to it', async () => {
  const accepted = new Set();
  await fc.assert(
    fc.property(fc.array(command, { minLength: 40, maxLength: 60 }), (commands) => {
      const { journal } = givenDirectory();
      for (const [key, next] of commands.entries()) {
        const before = journal.state;
        if (journal.attempt({ ...next, key: String(key) }, PERSON).events.length > 0) accepted.add(next.type);
        for (const stored of journal.state.teams.values()) {
          const old = before.teams.get(stored.id);
          if (stored === old && next.type !== 'deleteAgent' && next.type !== 'deleteCategory') continue;
          expectSound(journal.state, stored);
          expect(specIn(journal.state, { goal: 'Go', team: stored.id }, 'm', 0).team.lead).toBe(stored.lead);
          if (old && /^(deleteAgent|removeMember)$/.test(next.type))
            expect(stored.lead).toBe(
              old.lead === next.agent && stored !== old ? stored.members[0].agent : old.lead,
            );
        }
      }
      expect(journal.replay()).toEqual(journal.state);

      const [id] = journal.state.teams.keys();
      if (id === undefined) return;
      const exported = (state) => JSON.parse(JSON.stringify(teamFileOf(state, state.teams.get(id))));
      const elsewhere = new Journal(directoryDecider, 'directory');
      elsewhere.send({ type: 'importTeam', file: exported(journal.state), key: 'import' }, PERSON);
      const whole = ({ teams, agents }) =>
        [teams.get(id), ...teams.get(id).members.map((member) => agents.get(member.agent))].map(
          ({ stamp, ...entry }) => entry,
        );
      expect(whole(elsewhere.state)).toEqual(whole(journal.state));
    }),
    { seed: 20_270_101, numRuns: 60 },
  );
  expect([...accepted].sort()).toEqual(Object.keys(COMMANDS).sort());
});
