const TRIES = 6;
const PAUSE_MS = 500;
/** A leader may take half a minute to hear of a node that has joined. */
const FORMING_MS = 60_000;
/** JetStream's codes. */
const [TOO_FEW_PEERS, UNAVAILABLE, STREAM_NOT_FOUND] = [10005, 10008, 10059];

const hasCode = (error: unknown, ...codes: unknown[]): boolean =>
  error instanceof Error && 'code' in error && codes.includes(error.code);

const isBrief = (error: unknown): boolean =>
  hasCode(error, STREAM_NOT_FOUND) || (error instanceof Error && error.name === 'TimeoutError');

/**
 * For set-up that may be done twice. A NATS cluster leaves a request unanswered while it elects a leader, as it does
 * for each stream and consumer that services make when they start together. A new one refuses until its nodes have met.
 */
export async function patiently<Result>(setUp: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + FORMING_MS;
  for (let tries = 0; ;) {
    try {
      return await setUp();
    } catch (error) {
      const forming = hasCode(error, TOO_FEW_PEERS, UNAVAILABLE);
      if (forming ? Date.now() > deadline : !isBrief(error) || ++tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}
