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
