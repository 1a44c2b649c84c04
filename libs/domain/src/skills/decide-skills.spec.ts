import { ENGINE, Journal, PERSON, refusalOf } from '../log/journal.fixture.js';
import { skillsDecider } from './decide-skills.js';

const agent = (id) => ({ kind: 'agent', id });
const content = (blob) => ({
  name: 'notes',
  description: 'Notes.',
  files: [{ path: 'SKILL.md', blob, bytes: 1 }],
});

/** Version 1 of a skill, and ann's proposal of a better one. */
function givenProposal(work = {}) {
  const journal = new Journal(skillsDecider, 'skills');
  const save = (blob) => journal.send({ type: 'save', ...content(blob) }, PERSON);
  save('first');
  const from = { mission: 'm-1', version: 3, thread: 'thread-2', agent: 'ann', ...work };
  journal.send(
    { type: 'propose', id: 'p', reason: 'Why', work: from, assigned: ['notes'], ...content('better') },
    agent('ann'),
  );
  return {
    journal,
    save,
    review: (by, accept, mission = 'm-1') =>
      journal.send({ type: 'review', proposal: 'p', mission, accept, note: '' }, agent(by)),
    close: (how = {}) =>
      journal.send(
        { type: 'close', mission: 'm-1', version: 9, verified: true, exposed: false, ...how },
        ENGINE,
      ),
    status: () => journal.state.proposals.get('p').status,
    versions: () => journal.state.skills.get('notes').versions.map(({ files }) => files[0].blob),
  };
}

it.each([
  ['accepted', 'a Verifier accepts it', [true], {}, {}],
  ['open', 'no Verifier has judged it', [], {}, {}],
  ['open', 'two Verifiers differ', [true, false], {}, {}],
  ['open', 'the mission read outside text', [true], {}, { exposed: true }],
  ['open', 'it repeats what its author read', [true], { exposed: true }, {}],
  ['lapsed', 'the mission was not verified', [true], {}, { verified: false }],
])('a proposal is %s where %s', (status, _, reviews, work, ending) => {
  const skills = givenProposal(work);
  for (const [index, accept] of reviews.entries()) skills.review(`verifier-${index}`, accept);
  skills.close(ending);
  expect([skills.status(), skills.versions()]).toEqual([
    status,
    status === 'accepted' ? ['first', 'better'] : ['first'],
  ]);
});

it("a Verifier's word does not overwrite a version that a person saved meanwhile", () => {
  const skills = givenProposal();
  skills.review('vic', true);
  skills.save('edited');
  skills.close();
  expect([skills.status(), skills.versions()]).toEqual(['open', ['first', 'edited']]);
});

it('a proposal is not judged by its author, from another mission, or before its mission is verified', () => {
  const { review, journal } = givenProposal();
  const rule = (actor) => journal.send({ type: 'rule', proposal: 'p', accept: true }, actor);
  const tries = [
    () => review('ann', true),
    () => review('vic', true, 'm-2'),
    () => rule(agent('vic')),
    () => rule(PERSON),
  ];
  expect(tries.map((action) => refusalOf(action).split(':')[0])).toEqual([
    'forbidden',
    'forbidden',
    'forbidden',
    'conflict',
  ]);
});

it('a deleted skill keeps its versions, and can be restored', () => {
  const { journal, save, versions } = givenProposal();
  save('second');
  journal.send({ type: 'delete', name: 'notes' }, PERSON);
  journal.send({ type: 'restore', name: 'notes', version: 1 }, PERSON);
  expect([versions(), journal.state.skills.get('notes').deleted]).toEqual([
    ['first', 'second', 'first'],
    false,
  ]);
});
