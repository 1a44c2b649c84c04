import type { StreamResponse } from '@a2a-js/sdk';
import type { Mission } from '#client';
import { artifactsOf } from './artifacts.js';
import { statusOf, taskOf } from './task-view.js';
import type { Reader } from './visit.js';

/** The first state that is enough, or the last one seen if the signal aborts. */
export async function awaitMission(
  first: Mission,
  isEnough: (now: Mission) => boolean,
  { client, signal }: Reader,
) {
  let mission = first;
  if (isEnough(first)) return first;
  try {
    for await (mission of client.missions.watch(first.id, { signal })) if (isEnough(mission)) break;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return mission;
}

/** The task as it is, then each change. Artefacts come before the status that ends the stream. */
export async function* followTask(
  first: Mission,
  isEnough: (now: Mission) => boolean,
  reader: Reader,
  historyLength?: number,
): AsyncGenerator<StreamResponse, void, undefined> {
  const { client, signal } = reader;
  try {
    const task = await taskOf(first, reader, historyLength);
    yield { payload: { $case: 'task', value: task } };
    if (isEnough(first)) return;
    const ids = { taskId: task.id, contextId: task.contextId, metadata: undefined };
    let told = { status: task.status, published: first.result?.publishedAt };
    for await (const mission of client.missions.watch(first.id, { signal })) {
      const now = { status: statusOf(mission, task.contextId), published: mission.result?.publishedAt };
      for (const artifact of now.published === told.published ? [] : await artifactsOf(mission, reader))
        yield {
          payload: { $case: 'artifactUpdate', value: { ...ids, artifact, append: false, lastChunk: true } },
        };
      if (
        now.status.state !== told.status?.state ||
        now.status.message?.messageId !== told.status.message?.messageId
      )
        yield { payload: { $case: 'statusUpdate', value: { ...ids, status: now.status } } };
      told = now;
      if (isEnough(mission)) return;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
