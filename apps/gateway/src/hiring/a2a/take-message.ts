import type { Message } from '@a2a-js/sdk';
import { RequestMalformedError, UnsupportedOperationError } from '@a2a-js/sdk/errors';
import { hasEnded, MusterlogError, type Mission } from '#client';
import { digest } from '#domain';
import { keepOrigin, missionsIn, originOf } from './origins.js';
import { filesOf, optionsOf, replyIn, textOf } from './read-message.js';
import type { Visit } from './visit.js';

const EARLIER_TASKS = 5;

/** Those that still exist, and that the caller may see. */
export async function visible(ids: string[], { client, signal }: Visit): Promise<Mission[]> {
  const missions: Mission[] = [];
  for (const id of ids) {
    try {
      missions.push(await client.missions.get(id, { signal }));
    } catch (error) {
      if (!(error instanceof MusterlogError && error.code === 'NOT_FOUND')) throw error;
    }
  }
  return missions;
}

/** A follow-up is a new mission, which is given the results of the tasks that it refers to, or else of its context. */
async function earlierResults({ contextId, referenceTaskIds, messageId }: Message, visit: Visit) {
  const { plain } = visit.shelves;
  const siblings = contextId ? await missionsIn(plain, visit.caller.actor.id, contextId) : [];
  const origins = await Promise.all(siblings.map((id) => originOf(plain, id)));
  if (origins.some((origin) => origin.messageId === messageId)) return [];
  const ids = [...new Set(referenceTaskIds.length > 0 ? referenceTaskIds : siblings)].slice(-EARLIER_TASKS);
  return (await visible(ids, visit)).flatMap(({ id, goal, result }) => {
    const text = `# An earlier task of this conversation\n\n${goal}\n\n# Its result\n\n${result?.text ?? ''}\n`;
    return result ? [{ name: `earlier-task-${id}.md`, content: Buffer.from(text) }] : [];
  });
}

async function start(message: Message, idempotencyKey: string, visit: Visit): Promise<string> {
  const { client, team, signal, shelves, caller } = visit;
  const input = { ...optionsOf(message), goal: textOf(message), team };
  if (input.goal === '') throw new RequestMalformedError('Say what you want done, in a text part.');
  const files = [...(await filesOf(message, visit)), ...(await earlierResults(message, visit))];
  await client.knowledge.addAll({ start: idempotencyKey }, files, { signal });
  const { id } = await client.missions.start(input, { idempotencyKey });
  const { contextId, messageId } = message;
  await keepOrigin(shelves.plain, caller.actor.id, id, { contextId: contextId || id, messageId });
  return id;
}

async function goOn(message: Message, idempotencyKey: string, visit: Visit): Promise<string> {
  const { client, signal, shelves } = visit;
  const { missions } = client;
  const { id, ...mission } = await missions.get(message.taskId, { signal });
  if (hasEnded(mission))
    throw new UnsupportedOperationError(
      `Task ${id} has ended. Send the message with its contextId and no taskId.`,
    );
  if (message.contextId && message.contextId !== (await originOf(shelves.plain, id)).contextId)
    throw new RequestMalformedError(`Task ${id} belongs to another context.`);

  const [files, text, reply] = [await filesOf(message, visit), textOf(message), replyIn(message)];
  await client.knowledge.addAll({ mission: id }, files, { signal });
  const options = { idempotencyKey, signal };
  if (!reply) {
    // The engine takes it for the answer where one question is open, so a repeat is the same command.
    if (text !== '' || files.length === 0) await missions.prompt(id, { ...options, text });
  } else if ('answer' in reply)
    await missions.answer(id, { ...options, request: reply.request, text: reply.answer });
  else if (!('decision' in reply)) await missions.changeSettings(id, { ...options, settings: reply });
  else if (reply.decision === 'approve') await missions.approve(id, { ...options, request: reply.request });
  else await missions.reject(id, { ...options, request: reply.request, comment: reply.comment });
  return id;
}

/** Starts a mission, or speaks to one, and gives its id. The same `messageId` again has no second effect. */
export function takeMessage(message: Message | undefined, visit: Visit): Promise<string> {
  if (!message?.messageId || message.parts.length === 0)
    throw new RequestMalformedError('A message needs a messageId, and at least one part.');
  if (message.messageId.length > 500 || message.contextId.length > 500)
    throw new RequestMalformedError('A messageId or a contextId may have 500 characters.');
  const key = `a2a-${digest(40, message.messageId)}`;
  return message.taskId ? goOn(message, key, visit) : start(message, key, visit);
}
