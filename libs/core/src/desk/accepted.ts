import type { Accepted, Executed } from '../command-handler.js';

/** Throws the command's refusal, if it had one. */
export async function accepted<State, Event>(
  executing: Promise<Executed<State, Event>>,
): Promise<Accepted<State, Event>> {
  const result = await executing;
  if (!result.ok) throw result.refusal;
  return result;
}
