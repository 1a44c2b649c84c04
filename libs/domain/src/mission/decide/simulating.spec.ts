import { refusalOf } from '../../log/journal.fixture.js';
import { delivering, Scenario } from '../scenario.fixture.js';

it('delivers nothing past an event that the Leader has not read', () => {
  const mission = delivering({ environment: { state: { open: true } } });
  mission.person({ type: 'injectEvent', event: { name: 'Fire' } });
  mission.judge(undefined, 'pass');
  expect(mission.standing.status).toBe('running');
  mission.endTurn(mission.state.leader, { kind: 'yielded', text: 'It changes nothing.' });
  expect(mission.standing.status).toBe('delivered');
});

it('keeps the answers of a survey that a stop cuts short', () => {
  const mission = new Scenario({ population: { segments: [{ name: 'All' }] } });
  mission.leader({ type: 'askPopulation', questions: [{ text: 'Why?' }], sample: 2 });
  mission.endTurn('thread-2', { kind: 'yielded', text: 'Because.' });
  mission.person({ type: 'stop' });
  expect(mission.state.polls.get('poll-1')).toMatchObject({
    closed: true,
    replies: { 'persona-1': 'Because.' },
  });
});

it('refuses a survey of 201 personas, and the 51st of a cycle', () => {
  const mission = new Scenario({ population: { size: 300, segments: [{ name: 'All' }] } });
  const ask = (sample) => mission.leader({ type: 'askPopulation', questions: [{ text: 'Why?' }], sample });
  expect(refusalOf(() => ask(201))).toMatch(/^limit: .*200 personas/);
  for (let count = 0; count < 50; count += 1) ask(1);
  expect(refusalOf(() => ask(1))).toMatch(/^limit: .*50 surveys/);
});
