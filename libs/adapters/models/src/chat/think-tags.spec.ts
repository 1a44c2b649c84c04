import { expect, it } from '@jest/globals';
import { splitThinking, ThinkTagFilter } from './think-tags.js';

it.each([
  ['\n<think>a < b</think>\nYes.', 'Yes.', 'a < b'],
  ['<think>Cut at the lim', '', 'Cut at the lim'],
  ['Use <think>x</think> tags.', 'Use <think>x</think> tags.', ''],
  ['Like so:\n<think>\nx\n</think>', 'Like so:\n<think>\nx\n</think>', ''],
  ['<th', '<th', ''],
])('splits %j the same way wherever the stream is cut', (content, text, thinking) => {
  expect(splitThinking(content)).toEqual({ text, thinking });
  for (let size = 1; size <= content.length; size++) {
    const streamed = { text: '', thinking: '' };
    const filter = new ThinkTagFilter((delta) => (streamed[delta.kind] += delta.text));
    for (let at = 0; at < content.length; at += size) filter.write(content.slice(at, at + size));
    filter.flush();
    expect([streamed.text.trim(), streamed.thinking]).toEqual([text, thinking]);
  }
});

it('hides thinking whose opening tag was in the chat template', () => {
  expect(splitThinking('Hm.\n</think>\n\nYes.')).toEqual({ text: 'Yes.', thinking: 'Hm.' });
});
