// Ollama drops the start of a prompt that does not fit, and says nothing. Its token count gives it away.
import type { ModelRequest } from '#core';
import type { TranscriptEntry } from '#domain';
import { ReplyFailure } from '../failures.js';
import { parseJson } from '../json.js';
import { OLLAMA_WINDOW_SETTING } from '../providers.js';
import type { NativeTurn } from './request.js';

/** Tokenizers do not join words, so text has at least this many tokens. */
function countWords(text: string): number {
  return text.match(/[\p{L}\p{N}][^\s]*/gu)?.length ?? 0;
}

function wordsIn(entries: readonly TranscriptEntry[]): number {
  const texts = entries.flatMap((entry) => {
    if (entry.kind === 'results') return entry.results.map(({ output }) => output);
    return entry.kind === 'user' ? entry.text : entry.reply.text;
  });
  return countWords(texts.join(' '));
}

function fewestTokens({ model, system, transcript }: ModelRequest): number {
  const words = countWords(system) + wordsIn(transcript);
  // After tool results the prompt is the previous one and more. After a user's message it may be shorter,
  // as templates then leave out earlier thinking.
  const previous = transcript.at(-2);
  if (transcript.at(-1)?.kind !== 'results' || previous?.kind !== 'reply') return words;
  const { native } = previous.reply;
  const counted = native?.model === model ? (parseJson(native.json) as NativeTurn).promptTokens : undefined;
  return Math.max(words, (counted ?? 0) + wordsIn(transcript.slice(-2)));
}

/** Throws where the server certainly read less than it was sent. */
export function checkNotTruncated(request: ModelRequest, promptTokens: number): void {
  const fewest = fewestTokens(request);
  if (promptTokens >= fewest) return;
  throw new ReplyFailure(
    'configuration',
    `Ollama read only ${promptTokens} tokens of a prompt of at least ${fewest}, so ${request.model} did not see all of it. Set ${OLLAMA_WINDOW_SETTING} to 32768 or more, for both Ollama and Musterlog, and restart them.`,
  );
}
