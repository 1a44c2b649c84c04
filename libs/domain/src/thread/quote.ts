import { covers, type Amount, type Quote } from '../budget/amount.js';
import { imageInflation, imagesIn, likelyImageTokens, mostImageTokens } from './image-tokens.js';
import type { Thread } from './state.js';
import type { ToolImage, TranscriptEntry } from './transcript.js';

export { imageInflation, imagesIn, likelyImageTokens, LONGEST_IMAGE_SIDE } from './image-tokens.js';

/** What a model allows and costs. Rates are millionths of a dollar for a token, at their worst. */
export interface ModelTerms {
  contextWindow: number;
  maxOutputTokens: number;
  rates: { input: number; output: number } | null;
  /** It bills an image as many times the tokens that it uses. Where this is not known, the bound assumes so. */
  inflatesImageTokens?: boolean;
}

/** Covers what a provider adds around a request, and around each message. */
const REQUEST_OVERHEAD = 1000;
const ENTRY_OVERHEAD = 50;
const LEAST_OUTPUT = 1024;
const SUMMARY_OUTPUT = 4096;

function bytesOf(entries: readonly TranscriptEntry[]): number {
  return entries.reduce(
    (total, entry) => total + Buffer.byteLength(JSON.stringify(entry)) + ENTRY_OVERHEAD,
    0,
  );
}

function tokensOf(images: ToolImage[], count: (image: ToolImage) => number): number {
  return images.reduce((total, image) => total + count(image), 0);
}

/** The tokens that the provider has counted, and the bytes and images that it has not. */
function sizeOf(thread: Thread): { tokens: number; bytes: number; images: ToolImage[] } {
  const { measured, transcript, inbox, profile } = thread;
  const mail = inbox.map(({ text }): TranscriptEntry => ({ kind: 'user', text }));
  const fixed = measured
    ? 0
    : REQUEST_OVERHEAD + Buffer.byteLength(profile.system + JSON.stringify(profile.tools));
  const fresh = transcript.slice(measured?.entries ?? 0);
  return {
    tokens: measured?.tokens ?? 0,
    bytes: fixed + bytesOf([...fresh, ...mail]),
    images: imagesIn(fresh),
  };
}

function compactionLimit(thread: Thread, terms: ModelTerms): number {
  const room = terms.contextWindow - Math.min(terms.maxOutputTokens, terms.contextWindow / 4);
  return Math.min(thread.profile.contextTokens, Math.floor(room * 0.9));
}

function needsCompaction(thread: Thread, terms: ModelTerms): boolean {
  if (!thread.transcript.some((entry) => entry.kind === 'reply')) return false;
  const { tokens, bytes, images } = sizeOf(thread);
  const counted = imagesIn(thread.transcript.slice(0, thread.measured?.entries ?? 0));
  const inflation = terms.inflatesImageTokens ? tokensOf(counted, imageInflation) : 0;
  const likely = Math.max(0, tokens - inflation) + bytes / 4 + tokensOf(images, likelyImageTokens);
  return thread.overflowed || likely >= compactionLimit(thread, terms);
}

function describeEntry(entry: TranscriptEntry): string {
  if (entry.kind === 'user') return `[to the agent]\n${entry.text}`;
  if (entry.kind === 'results')
    return entry.results.map(({ output }) => `[tool result]\n${output.slice(0, 4000)}`).join('\n');
  const calls = entry.reply.toolCalls.map((call) => `${call.name} ${call.arguments.slice(0, 4000)}`);
  return `[the agent]\n${[entry.reply.text, ...calls].join('\n').trim()}`;
}

/**
 * The conversation as plain text for the summariser, cut in the middle so that it surely fits. Being one
 * message, it can hold no unpaired tool call and no reasoning that is bound to another prefix.
 */
export function textToSummarise(thread: Thread, terms: ModelTerms): string {
  const text = thread.transcript.map(describeEntry).join('\n\n');
  const room = compactionLimit(thread, terms) * (thread.overflowed ? 1 : 2);
  const kept =
    text.length <= room ? text : `${text.slice(0, room / 4)}\n\n[…]\n\n${text.slice(-room * 0.75)}`;
  return kept.toWellFormed();
}

export interface CallPlan {
  kind: 'step' | 'summary';
  /** No tokenizer is needed for a bound: a token is never shorter than a byte. Images go by their size. */
  inputBound: number;
  maxOutputTokens: number;
}

export function planCall(thread: Thread, terms: ModelTerms): CallPlan {
  if (needsCompaction(thread, terms)) {
    const inputBound = Buffer.byteLength(textToSummarise(thread, terms)) + 3 * REQUEST_OVERHEAD;
    return { kind: 'summary', inputBound, maxOutputTokens: Math.min(terms.maxOutputTokens, SUMMARY_OUTPUT) };
  }
  const { tokens, bytes, images } = sizeOf(thread);
  const forImages = tokensOf(images, (image) => mostImageTokens(image, terms.inflatesImageTokens ?? true));
  return { kind: 'step', inputBound: tokens + bytes + forImages, maxOutputTokens: terms.maxOutputTokens };
}

export function worstCase(plan: CallPlan, { rates }: ModelTerms, output = plan.maxOutputTokens): Amount {
  const microUsd = rates ? Math.ceil(plan.inputBound * rates.input + output * rates.output) : 0;
  return { microUsd, tokens: plan.inputBound + output };
}

export function quoteCall(plan: CallPlan, terms: ModelTerms): Quote {
  return {
    full: worstCase(plan, terms),
    least: worstCase(plan, terms, Math.min(plan.maxOutputTokens, LEAST_OUTPUT)),
  };
}

/** The highest output limit that the funds cover, or undefined if that is too low to be of use. */
export function affordableOutput(plan: CallPlan, terms: ModelTerms, funds: Amount): number | undefined {
  if (!covers(funds, quoteCall(plan, terms).least)) return undefined;
  const { rates } = terms;
  const byMoney = rates?.output ? (funds.microUsd - plan.inputBound * rates.input) / rates.output : Infinity;
  const output = Math.floor(Math.min(plan.maxOutputTokens, funds.tokens - plan.inputBound, byMoney));
  // Rounding may have put it one token past the funds.
  return covers(funds, worstCase(plan, terms, output)) ? output : output - 1;
}
