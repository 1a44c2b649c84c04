import { currentProcess } from '../machine/scheduler.ts';
import { replyFor } from '../players/model.ts';

const RATES = { input: 1, output: 5 };
const FAILURES = [
  'rateLimit',
  'rateLimit',
  'unavailable',
  'unavailable',
  'overflow',
  'quota',
  'configuration',
  'rejected',
];
const NEVER_MS = 1e9;

function textOf(entry) {
  if (entry.kind === 'user') return entry.text;
  if (entry.kind === 'results') return entry.results.map(({ output }) => output).join();
  return entry.reply.text + entry.reply.toolCalls.map((call) => call.name + call.arguments).join();
}

const toolBytes = new WeakMap();

function bytesIn({ system, tools, transcript }) {
  if (!toolBytes.has(tools)) toolBytes.set(tools, Buffer.byteLength(JSON.stringify(tools)));
  const texts = [system, ...transcript.map(textOf)];
  return texts.reduce((total, text) => total + Buffer.byteLength(text), toolBytes.get(tools));
}

const priceOf = (inputTokens, outputTokens) => ({
  tokens: inputTokens + outputTokens,
  microUsd: inputTokens * RATES.input + outputTokens * RATES.output,
});

/** The `Models` port. It bills for what it generates, whether or not the answer reaches anyone. */
export function provider(world) {
  const { dice, effects } = world;
  const failed = (kind, mayBeBilled, retryAfterMs?) => {
    world.reach(`model ${kind}`);
    return {
      ok: false,
      mayBeBilled,
      failure: { kind, message: `The provider says: ${kind}.`, retryAfterMs },
    };
  };

  async function call(request, { signal }) {
    if (currentProcess().dead) return new Promise(() => undefined);
    if (signal.aborted) return failed('aborted', false);
    const { weather } = world;
    const thread = request.cacheKey.split('/')[1];
    effects.requested(thread, request);
    if (dice.percent(weather.errors)) {
      await world.scheduler.sleep(dice.below(300));
      return failed(dice.pick(FAILURES), false, dice.pick([undefined, undefined, 1000, 90_000]));
    }

    const inputTokens = Math.ceil(bytesIn(request) / world.bytesPerToken);
    const most = request.maxOutputTokens;
    const outputTokens = dice.percent(15) ? most : Math.min(most, dice.between(20, 600));
    effects.billed(priceOf(inputTokens, outputTokens));
    const reply = replyFor(world, thread, request);
    const hangs = dice.percent(weather.errors / 3);
    const ms = dice.percent(5) ? dice.between(3000, 20_000) : dice.between(5, 1500);
    if (!(await effects.lasting(thread, hangs ? NEVER_MS : ms, signal))) return failed('aborted', true);
    if (dice.percent(weather.errors / 2)) return failed('unavailable', true);

    // No cap can hold against a provider that reports more than it was allowed to make, so that part is not billed.
    const claimed = outputTokens + (dice.percent(weather.errors / 3) ? 20_000 : 0);
    const usage = { inputTokens, outputTokens: claimed, cacheReadTokens: 0, cacheWriteTokens: 0 };
    return {
      ok: true,
      reply,
      usage,
      estimated: dice.percent(5),
      microUsd: priceOf(inputTokens, claimed).microUsd,
    };
  }

  return {
    call,
    profile: () => ({
      ...{ contextWindow: 200_000, maxOutputTokens: 2000, worstRates: RATES },
      ...{ acceptsImages: false, inflatesImageTokens: false },
    }),
  };
}
