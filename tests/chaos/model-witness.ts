import { startScriptedModel, type ScriptedFault, type ScriptedRequest } from '#scripted-model';
import { allText, taskOf } from '../e2e/rig/scripts.ts';
import type { Draw } from './draw.ts';
import { MAX_OUTPUT_TOKENS, MODELS, numberOf, PRICE, replyTo, storyOf } from './stories.ts';

const FAULTS: Record<string, ScriptedFault> = {
  '429': { fault: 'rateLimit', retryAfterSeconds: 1 },
  '500': { fault: 'serverError' },
  'cut stream': { fault: 'cutStream' },
  'error in a stream': { fault: 'serverError', midStream: true },
};

/** One request, as the model's server saw it. Its index in the list is the number in its reply. */
export interface Asked {
  mission: number;
  /** The same for two requests that ask for the same step of the same thread. */
  step: string;
  at: number;
  /** The earlier replies that its transcript holds. */
  quotes: number[];
  fault?: string;
  billed?: { tokens: number; microUsd: number };
}

export const repliesIn = (text: string) => [...text.matchAll(/\[reply (\d+)\]/g)].map(([, n]) => Number(n));

/** A model server that fails at random, and keeps its own record of what it was asked and what it billed. */
export async function startModelWitness(draw: Draw, faultShare: number, price = PRICE) {
  const asked: Asked[] = [];
  const entries = new WeakMap<ScriptedRequest, Asked>();
  const tries = new Map<string, number>();
  const heardRemark = new Set<number>();
  const server = await startScriptedModel({
    record: false,
    script(request) {
      const story = storyOf(numberOf(request));
      const own = request.messages.filter(({ role }) => role === 'assistant');
      const quotes = own.flatMap(({ text }) => repliesIn(text));
      const thread = [story.number, request.role, taskOf(request) ?? 'mission'];
      // Each hand-in has a Verifier of its own, whose brief quotes it.
      const handIn = request.role === 'verifier' ? repliesIn(request.firstMessage) : [];
      const step = [...thread, ...handIn.slice(0, 1), `step ${request.step}`].join(' ');
      const entry: Asked = { mission: story.number, step, at: Date.now(), quotes };
      entries.set(request, entry);
      const mark = `[reply ${asked.push(entry) - 1}]`;
      if (allText(request).includes(story.remark)) heardRemark.add(story.number);

      const place = [...thread, request.step].join(' ');
      tries.set(place, (tries.get(place) ?? 0) + 1);
      const roll = (what: string) => draw(what, place, tries.get(place)!);
      const names = Object.keys(FAULTS);
      if (roll('fails') < faultShare) entry.fault = names[Math.floor(roll('how') * names.length)];
      return {
        ...(entry.fault ? FAULTS[entry.fault]! : replyTo(story, request, mark)),
        delayMs: 1200 * roll('delay') ** 2,
        usage: story.greedy ? { outputTokens: request.maxOutputTokens } : undefined,
      };
    },
    onBill(request, { inputTokens, outputTokens }) {
      const microUsd = inputTokens * price.input + outputTokens * price.output;
      entries.get(request)!.billed = { tokens: inputTokens + outputTokens, microUsd };
    },
  });
  const profile = { ...PRICE, contextWindow: 200_000, maxOutputTokens: MAX_OUTPUT_TOKENS };
  const env = {
    ...server.env('openai'),
    ...server.env('compatible'),
    ...server.env('anthropic'),
    MUSTERLOG_PRICES: JSON.stringify(Object.fromEntries(MODELS.map((model) => [model, profile]))),
  };
  return { asked, heardRemark, env, rejections: server.rejections, close: () => server.close() };
}
