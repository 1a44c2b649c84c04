import { Journal, PERSON, refusalOf } from '../log/journal.fixture.js';
import { whiteboardDecider } from './whiteboard.js';

function givenNote() {
  const journal = new Journal(whiteboardDecider, 'whiteboard');
  const send = (type, fields) => refusalOf(() => journal.send({ type, name: 'plan', ...fields }, PERSON));
  send('write', { text: 'First.' });
  return { send, text: () => journal.state.notes.get('plan').text };
}

it('refuses a replacement that has not seen the latest append', () => {
  const { send, text } = givenNote();
  send('write', { text: 'Second.', append: true });
  for (const basedOn of [undefined, 1])
    expect(send('write', { text: 'Mine.', basedOn })).toMatch(/^conflict/);
  expect(text()).toBe('First.\n\nSecond.');
});

it('does not take a note that was erased and written again for the old one', () => {
  const { send } = givenNote();
  send('erase', { basedOn: 1 });
  send('write', { text: 'New.' });
  expect(send('write', { text: 'Stale.', basedOn: 1 })).toMatch(/^conflict/);
});

it('keeps a note whole when an append would pass the limit', () => {
  const { send, text } = givenNote();
  expect([send('write', { text: 'x'.repeat(100_000), append: true }), text()]).toEqual([
    expect.stringMatching(/^limit/),
    'First.',
  ]);
});
