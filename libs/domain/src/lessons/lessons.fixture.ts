import { ENGINE, Journal, PERSON } from '../log/journal.fixture.js';
import { lessonsDecider } from './decide-lessons.js';

export const TEAM = { kind: 'team', id: 'crew' };
export const USER = { kind: 'user', id: 'admin' };
export const REACH = [{ kind: 'agent', id: 'ann' }, TEAM, USER];
export const ANN = { kind: 'agent', id: 'ann' };

const workOf = (changes) => ({
  mission: 'm-1',
  version: 5,
  thread: 'thread-2',
  agent: 'ann',
  attempt: 1,
  ...changes,
});

/** The lessons, with one move for each thing that can happen to them. Ids count from `l1`. */
export function givenLessons() {
  const journal = new Journal(lessonsDecider, 'lessons');
  let count = 0;
  const command = (text, fields) => ({ type: 'write', id: `l${++count}`, scope: TEAM, text, ...fields });
  return {
    journal,
    byAgent: (text, { work = {}, kind = 'agent', ...fields } = {}) =>
      journal.send(command(text, { source: { kind, work: workOf(work) }, reach: REACH, ...fields }), ANN),
    byPerson: (text, fields = {}) =>
      journal.send(command(text, { source: { kind: 'person' }, ...fields }), PERSON),
    person: (type, lesson, fields = {}) => journal.send({ type, lesson, ...fields }, PERSON),
    pass: (work = {}, fix?) =>
      journal.send({ type: 'credit', work: workOf({ version: 9, ...work }), fix }, ENGINE),
    end: (mission = 'm-1') => journal.send({ type: 'close', mission, version: 20 }, ENGINE),
    all: () => [...journal.state.lessons.values()],
    statuses: () => [...journal.state.lessons.values()].map(({ status }) => status),
  };
}
