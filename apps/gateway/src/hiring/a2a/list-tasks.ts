import {
  TaskState,
  taskStateToJSON,
  type ListTasksRequest,
  type ListTasksResponse,
  type Task,
} from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import type { MissionSummary } from '#client';
import { missionsIn } from './origins.js';
import { visible } from './take-message.js';
import { stateOf } from './task-state.js';
import { taskOf } from './task-view.js';
import type { Visit } from './visit.js';

/** A2A wants a total, and an order by the latest change, so the list is made of this many of the newest. */
const NEWEST = { ofTeam: 1000, ofContext: 100 };

async function candidates(contextId: string, visit: Visit): Promise<MissionSummary[]> {
  const { client, team, signal, shelves, caller } = visit;
  if (contextId) {
    const ids = await missionsIn(shelves.plain, caller.actor.id, contextId);
    const missions = await visible(ids.length > 0 ? ids.slice(-NEWEST.ofContext) : [contextId], visit);
    return missions.map(({ requests, ...summary }) => summary);
  }
  const missions: MissionSummary[] = [];
  for await (const mission of client.missions.list({ team, signal }))
    if (missions.push(mission) === NEWEST.ofTeam) break;
  return missions;
}

const placeOf = ({ updatedAt, id }: MissionSummary): string => `${updatedAt} ${id}`;

export async function listTasks(request: ListTasksRequest, visit: Visit): Promise<ListTasksResponse> {
  const { contextId, status, pageSize = 50, pageToken, historyLength = 0, statusTimestampAfter } = request;
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  const after = Buffer.from(pageToken, 'base64url').toString();
  const fault = [
    !(pageSize >= 1 && pageSize <= 100) && 'pageSize: ask for 1 to 100 tasks.',
    Number.isNaN(since) && 'statusTimestampAfter: write it as 2027-01-31T18:00:00Z.',
    status === TaskState.UNRECOGNIZED && 'status: there is no such state.',
    pageToken !== '' &&
      !/^\d{4}-\S+Z [\w-]+$/.test(after) &&
      'pageToken: give the last answer’s nextPageToken.',
  ].find(Boolean);
  if (fault) throw new RequestMalformedError(fault);

  const all = (await candidates(contextId, visit))
    .filter(
      (mission) =>
        status === TaskState.TASK_STATE_UNSPECIFIED || stateOf(mission) === taskStateToJSON(status),
    )
    .filter(({ updatedAt }) => Date.parse(updatedAt) >= since)
    .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
  const rest = all.filter((mission) => after === '' || placeOf(mission) < after);
  const page = rest.slice(0, pageSize);
  const tasks: Task[] = [];
  for (const summary of page) {
    const { client, signal } = visit;
    const mission = request.includeArtifacts ? await client.missions.get(summary.id, { signal }) : summary;
    tasks.push(await taskOf(mission, visit, historyLength));
  }
  const last = rest.length > pageSize ? page.at(-1) : undefined;
  const nextPageToken = last ? Buffer.from(placeOf(last)).toString('base64url') : '';
  return { tasks, nextPageToken, pageSize, totalSize: all.length };
}
