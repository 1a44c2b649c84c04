// A text's vector is a hashed bag of its words, so texts that share words are near one another.
import { hash } from 'node:crypto';
import { check, limitAt, stringAt } from './formats/format.js';
import type { Json } from './formats/format.js';
import { tokens } from './metering.js';

const FIELDS = new Set(['model', 'input', 'encoding_format', 'dimensions', 'user']);
const DIMENSIONS = 256;
/** Gemini's limit on inputs, and OpenAI's on tokens. */
const MOST = { inputs: 100, tokensEach: 8192, tokensInAll: 300_000 };

/** Not of unit length, as with some real servers. */
function vectorOf(text: string, dimensions: number): Float32Array {
  const vector = new Float32Array(dimensions);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [text]) {
    const at = hash('sha1', word, 'buffer').readUInt32BE() % dimensions;
    vector[at] = (vector[at] ?? 0) + 1;
  }
  return vector;
}

/** Answers `/v1/embeddings`. Throws a `Rejection` for anything that the real APIs refuse. */
export function embed(body: Json): { input: string[]; response: Json } {
  for (const field of Object.keys(body)) check(FIELDS.has(field), `Unknown parameter: '${field}'.`);
  const { model, encoding_format: encoding = 'float' } = body;
  check(
    encoding === 'float' || encoding === 'base64',
    "encoding_format: Input should be 'float' or 'base64'",
  );
  const dimensions = limitAt(body.dimensions ?? DIMENSIONS, 'dimensions', 1);
  check(dimensions <= DIMENSIONS, `dimensions: Input should be less than or equal to ${DIMENSIONS}`);
  const input = [body.input].flat().map((text, index) => stringAt(text, `input[${index}]`, /./s));
  check(input.length > 0, "Invalid 'input': empty array.");
  check(input.length <= MOST.inputs, `input: at most ${MOST.inputs} requests can be in one batch`);
  const counts = input.map((text) => tokens(text.length));
  const total = counts.reduce((sum, count) => sum + count);
  check(
    Math.max(...counts) <= MOST.tokensEach,
    `This model's maximum context length is ${MOST.tokensEach} tokens.`,
  );
  check(total <= MOST.tokensInAll, `Requested ${total} tokens, max ${MOST.tokensInAll} tokens per request`);
  const data = input.map((text, index) => {
    const vector = vectorOf(text, dimensions);
    const embedding = encoding === 'float' ? [...vector] : Buffer.from(vector.buffer).toString('base64');
    return { object: 'embedding', index, embedding };
  });
  const usage = { prompt_tokens: total, total_tokens: total };
  return { input, response: { object: 'list', model, data, usage } };
}
