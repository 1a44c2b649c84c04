import type { ChatSession } from './chat-session.js';
import type { Change } from './transcript.js';

/** A mission's news follows its change within moments, but nothing promises that there is any. */
const NEWS_MS = 10_000;

/**
 * Call it once a message is stored. It ends when the desk has dealt with it, and has told of the mission that it
 * started or the decision that it settled.
 */
export async function* awaitAnswer({
  conversations,
  transcript,
  signal,
}: ChatSession): AsyncGenerator<Change> {
  const { id, version: after } = transcript;
  const lastKnown = transcript.entries.at(-1)?.number ?? 0;
  const overdue = new AbortController();
  let timer: NodeJS.Timeout | undefined;

  async function newsIsOwed(): Promise<boolean> {
    const { entries } = transcript;
    const said = entries.findLast(({ kind, number }) => kind === 'said' && number > lastKnown);
    if (!said) return false;
    const asked = transcript.entry(said.replyTo ?? 0);
    const answered = entries.some(
      ({ kind, number }) => number > said.number && ['reply', 'notice'].includes(kind),
    );
    if (asked?.choices.length && !answered) return true;
    const started = (await conversations.get(id, { signal })).missions.slice(
      transcript.opening.missions.length,
    );
    return started.some((mission) => !entries.some((entry) => entry.mission === mission));
  }

  try {
    for await (const update of conversations.watch(id, {
      after,
      signal: AbortSignal.any([signal, overdue.signal]),
    })) {
      yield* transcript.take(update);
      if (update.busy) continue;
      if (!(await newsIsOwed())) return;
      timer ??= setTimeout(() => overdue.abort(), NEWS_MS);
    }
  } catch (error) {
    if (signal.aborted || !overdue.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
}
