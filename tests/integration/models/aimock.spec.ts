// An implementation of the three wire formats that we did not write.
import { LLMock } from '@copilotkit/aimock';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { Conversation } from './conversation.js';

describe.each(['anthropic/claude-sonnet-5-5', 'openai/gpt-6-sol', 'compatible/gpt-5'])(
  'aimock as %s',
  (model) => {
    let mock, talk;
    beforeEach(async () => {
      mock = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: 4, strict: true });
      const url = await mock.start();
      talk = new Conversation({
        MUSTERLOG_MODEL: model,
        ANTHROPIC_API_KEY: 'mock-key',
        ANTHROPIC_BASE_URL: url,
        OPENAI_API_KEY: 'mock-key',
        OPENAI_BASE_URL: `${url}/v1`,
        MUSTERLOG_COMPATIBLE_BASE_URL: `${url}/v1`,
      });
    });
    afterEach(() => mock.stop());

    it('runs a tool loop with reasoning', async () => {
      const toolCalls = ['a', 'b'].map((path) => ({
        id: `call_${path}`,
        name: 'read_file',
        arguments: `{"path":"${path}"}`,
      }));
      mock.onToolResult('call_b', { content: 'Both are fine.' });
      mock.onMessage('Fix the bug.', { toolCalls, reasoning: 'Read first.' });
      expect((await talk.step({ reasoning: 'high' })).reply).toMatchObject({
        toolCalls,
        thinking: 'Read first.',
      });
      expect((await talk.step({ reasoning: 'high' })).reply).toMatchObject({
        text: 'Both are fine.',
        end: 'complete',
      });
      expect(talk.streamed('text')).toBe('Both are fine.');
    });

    it('meets a rate limit', async () => {
      mock.nextRequestError(429, { message: 'Slow down', type: 'rate_limit_error' });
      expect((await talk.call()).failure).toMatchObject({ kind: 'rateLimit', retryAfterMs: 1000 });
    });

    it('meets a disconnect', async () => {
      mock.onMessage(
        'Fix the bug.',
        { content: 'A reply of many chunks.' },
        { truncateAfterChunks: 4, latency: 5 },
      );
      expect(await talk.call()).toMatchObject({ failure: { kind: 'unavailable' }, mayBeBilled: true });
    });
  },
);
