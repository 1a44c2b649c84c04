import { createModels } from '#models';

export const TOOLS = [
  {
    name: 'read_file',
    description: 'Reads a file.',
    parameters: {
      type: 'object',
      properties: { path: { type: 'string' }, offset: { type: 'integer' } },
      required: ['path'],
    },
  },
  { name: 'submit_work', description: 'Ends the turn.', parameters: { type: 'object', properties: {} } },
];

/** A transcript that grows as an agent's does, on the model that `env.MUSTERLOG_MODEL` names. */
export class Conversation {
  transcript = [{ kind: 'user', text: 'Fix the bug.' }];
  deltas = [];
  images = new Map();

  constructor(env) {
    this.models = createModels(env);
    this.model = env.MUSTERLOG_MODEL;
  }

  async call({ signal = new AbortController().signal, onDelta = undefined, ...changes } = {}) {
    const result = await this.models.call(
      {
        model: this.model,
        reasoning: 'default',
        system: 'You are a Worker.',
        tools: TOOLS,
        transcript: [...this.transcript],
        images: this.images,
        maxOutputTokens: 4000,
        cacheKey: `thread-${'x'.repeat(100)}`,
        ...changes,
      },
      { signal, onDelta: onDelta ?? ((delta) => this.deltas.push(delta)) },
    );
    // Through JSON, as the log stores it.
    if (result.ok) this.transcript.push(JSON.parse(JSON.stringify({ kind: 'reply', reply: result.reply })));
    return result;
  }

  /** Calls the model, and answers each of the reply's tool calls. */
  async step(changes = {}) {
    const result = await this.call(changes);
    if (!result.ok) throw new Error(`${result.failure.kind}: ${result.failure.message}`);
    const results = result.reply.toolCalls.map((_, index) => ({ output: `result ${index}`, isError: false }));
    if (results.length > 0) this.transcript.push({ kind: 'results', results });
    return result;
  }

  say(text) {
    this.transcript.push({ kind: 'user', text });
  }

  streamed(kind) {
    return this.deltas.flatMap((delta) => (delta.kind === kind ? delta.text : [])).join('');
  }
}
