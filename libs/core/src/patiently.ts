const TRIES = 6;
const PAUSE_MS = 500;
/** JetStream's codes for "temporarily unavailable" and "stream not found". */
const NOT_YET = new Set<unknown>([10008, 10059]);

const willPass = (error: unknown): boolean =>
  error instanceof Error && (error.name === 'TimeoutError' || ('code' in error && NOT_YET.has(error.code)));

/**
 * For set-up that may be done twice. A NATS cluster leaves a request unanswered while it elects a leader, as it does
 * for each stream and consumer that services make when they start together.
 */
export async function patiently<Result>(setUp: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await setUp();
    } catch (error) {
      if (tries === TRIES || !willPass(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}
