import { ENGINE, Journal, PERSON, refusalOf } from '../../log/journal.fixture.js';
import { specOf } from '../../mission/mission-spec.js';
import { givenDirectory } from '../directory.fixture.js';
import { specIn } from '../mission-team.js';
import { directoryDecider } from './decide-directory.js';

const GENERALISTS = ['lead', 'worker', 'verifier'];

/** A directory that was seeded when the default team had three members. */
function seededEarlier() {
  const events = givenDirectory().journal.commits[0].events;
  const old = events
    .filter(
      ({ agent, team, category }) => category || GENERALISTS.includes(agent?.id) || team?.id === 'default',
    )
    .map((event) =>
      event.team
        ? {
            ...event,
            team: {
              ...event.team,

              coordination: { ...event.team.coordination, guidance: '' },
              members: event.team.members.slice(0, 3),
            },
          }
        : event,
    );
  const offered = { type: 'startersOffered', starters: ['team/default'] };
  const decide = (state, command, context) =>
    state ? directoryDecider.decide(state, command, context) : [...old, offered];
  const journal = new Journal({ ...directoryDecider, decide }, 'directory');
  journal.send({}, ENGINE);
  const team = () => specIn(journal.state, { goal: 'Go' }, 'm', 0).team;
  expect(team().members.map(({ id }) => id)).toEqual(GENERALISTS);
  return { journal, team, seed: () => journal.send({ type: 'seed', key: 'seed' }, ENGINE) };
}

it('gives an untouched default team the specialists', () => {
  const { team, seed } = seededEarlier();
  seed();
  const { members, guidance } = specOf({ goal: 'Go' }, 'm', 0).team;
  expect(team()).toMatchObject({ members, guidance });
  expect(seed()).toEqual([]);
});

it('leaves alone a default team that a person has changed', () => {
  const { journal, team, seed } = seededEarlier();
  journal.send({ type: 'updateTeam', key: 'k', team: 'default', changes: { purpose: 'Mine' } }, PERSON);
  seed();
  expect([team().purpose, team().members.length]).toEqual(['Mine', 3]);
});

it("lets the engine change an agent's skills, and nothing else of it", () => {
  const { send } = givenDirectory();
  const update = (changes) => refusalOf(() => send('updateAgent', { agent: 'ann', changes }, ENGINE));
  expect([update({ skills: ['notes'] }), update({ skills: [], name: 'Eve' })]).toEqual([
    'accepted',
    expect.stringMatching(/^forbidden/),
  ]);
});
