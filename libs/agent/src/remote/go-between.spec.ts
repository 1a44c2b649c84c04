import { expect, test } from '@jest/globals';
import type { ModelRequest, Models } from '#core';
import type { TranscriptEntry } from '#domain';
import { MARKS, writeStanding, type Standing } from './dealings.js';
import { withRemoteAgents } from './go-between.js';

const models = withRemoteAgents({} as Models);

function thread(tools = ['submit_work']) {
  const transcript: TranscriptEntry[] = [{ kind: 'user', text: `${MARKS.brief}The brief.` }];
  return {
    mail: (text: string) => transcript.push({ kind: 'user', text }),
    /** Its next move, which is then given this result. A string is an error. */
    async step(result: Standing | string = { state: 'done' }, cacheKey = 'm-1/thread-2') {
      const request = { model: 'a2a/x', transcript, cacheKey, tools: tools.map((name) => ({ name })) };
      const answer = await models.call(request as unknown as ModelRequest, { signal: AbortSignal.any([]) });
      if (!answer.ok) throw new Error(answer.failure.message);
      const { reply } = answer;
      const isError = typeof result === 'string';
      const output = isError ? result : writeStanding(result);
      transcript.push({ kind: 'reply', reply }, { kind: 'results', results: [{ output, isError }] });
      const [call] = reply.toolCalls;
      return call ? { tool: call.name, ...JSON.parse(call.arguments) } : { said: reply.text };
    },
  };
}

const WORKING: Standing = { state: 'working', task: 't', context: 'c' };

test('no two waits are the same call, which the engine would take for a loop', async () => {
  const worker = thread();
  await worker.step(WORKING);
  const [first, second] = [await worker.step({ state: 'working' }), await worker.step()];
  expect([first, second]).toMatchObject(Array(2).fill({ tool: 'remote_wait', task: 't' }));
  expect(first).not.toEqual(second);
});

test("the engine's own notes are not sent, and a call that never ran is made again", async () => {
  const worker = thread();
  worker.mail('Go on.');
  await worker.step('Not run: the turn was ended before this call.');
  expect(await worker.step()).toMatchObject({ tool: 'remote_send', text: 'The brief.' });
});

test('a message that a person refused is reported, even with mail waiting, and not sent again unasked', async () => {
  const worker = thread();
  await worker.step('A person refused this call.');
  worker.mail(`${MARKS.more}Hurry.`);
  expect(await worker.step()).toMatchObject({
    tool: 'report_blocked',
    reason: expect.stringContaining('refused'),
  });
  worker.mail(`${MARKS.more}Try again.`);
  expect(await worker.step()).toMatchObject({
    tool: 'remote_send',
    text: 'The brief.\n\nHurry.\n\nTry again.',
  });
});

test("a fork answers a question with a task of its own, and leaves the original's alone", async () => {
  const worker = thread();
  await worker.step(WORKING);
  await worker.step({ state: 'asks', text: 'Which?' });
  await worker.step();
  worker.mail(`${MARKS.more}That one.`);
  expect(await worker.step(WORKING, 'm-fork/thread-2')).toEqual({
    ...{ tool: 'remote_send', id: expect.any(String) },
    text: 'That one.\n\n## The brief, again\n\nThe brief.',
  });
});

test('a consultant answers in plain text', async () => {
  const consultant = thread([]);
  await consultant.step({ state: 'done', text: 'Blue.' });
  expect(await consultant.step()).toEqual({ said: 'Blue.' });
});
