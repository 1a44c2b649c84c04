import type { Shelf } from '#credentials';
import { digest } from '#domain';

/** The A2A names of a mission that A2A started. Any other mission is a context of its own. */
export interface Origin {
  contextId: string;
  messageId: string;
}

export async function originOf(shelf: Shelf, mission: string): Promise<Origin> {
  return (await shelf.get<Origin>(`task.${mission}`)) ?? { contextId: mission, messageId: `${mission}-goal` };
}

/** A context is its caller's own, so two callers who choose one name share nothing. */
const contextKey = (caller: string, contextId: string): string => `context.${digest(32, caller, contextId)}`;

export async function keepOrigin(
  shelf: Shelf,
  caller: string,
  mission: string,
  origin: Origin,
): Promise<void> {
  if (await shelf.get(`task.${mission}`)) return;
  await shelf.put(`${contextKey(caller, origin.contextId)}.${mission}`, true);
  await shelf.put(`task.${mission}`, origin);
}

/** Oldest first. */
export async function missionsIn(shelf: Shelf, caller: string, contextId: string): Promise<string[]> {
  const keys = await shelf.keys(`${contextKey(caller, contextId)}.*`);
  return keys.map((key) => key.slice(key.lastIndexOf('.') + 1));
}
