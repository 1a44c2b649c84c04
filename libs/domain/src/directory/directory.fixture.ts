import { ENGINE, Journal, PERSON, refusalOf } from '../log/journal.fixture.js';
import { directoryDecider } from './decide/decide-directory.js';

/** A seeded directory, with the agents ann, ben, cy and dee, and the first three in the team `crew`. */
export function givenDirectory() {
  const journal = new Journal(directoryDecider, 'directory');
  let keys = 0;
  const send = (type, fields = {}, actor = PERSON) =>
    journal.send({ type, key: `k${++keys}`, ...fields }, actor);
  send('seed', {}, ENGINE);
  for (const name of ['Ann', 'Ben', 'Cy', 'Dee']) send('createAgent', { input: { name } });
  const members = [
    { agent: 'ann', trusts: 'ben' },
    { agent: 'ben', role: 'leader' },
    { agent: 'cy', role: 'verifier', reportsTo: 'ben' },
  ];
  send('createTeam', { input: { name: 'Crew', members, defaultWorker: 'ann', defaultVerifiers: ['cy'] } });
  return {
    journal,
    send,
    /** The id and the notes of what the command made. */
    make(type, fields) {
      send(type, fields);
      return journal.state.creations.get(`k${keys}`);
    },
    refusal: (type, fields, actor = PERSON) => refusalOf(() => send(type, fields, actor)),
    team: (id = 'crew') => journal.state.teams.get(id),
    agent: (id) => journal.state.agents.get(id),
  };
}
