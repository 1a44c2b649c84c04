import { Message, Task, TaskStatus } from '@a2a-js/sdk';
import {
  describeRequest,
  hasEnded,
  needsPerson,
  progressOf,
  type Mission,
  type MissionSummary,
  type PersonRequest,
} from '#client';
import { digest } from '#domain';
import { artifactsOf } from './artifacts.js';
import { originOf, type Origin } from './origins.js';
import { stateOf } from './task-state.js';
import type { Reader } from './visit.js';

const HISTORY = { usual: 20, looked: 200 };

function howToReply(request: PersonRequest): string {
  if (!request.plan && !request.action) return '';
  const rejecting = `"reject ${request.id}: WHAT TO CHANGE"`;
  return `\nReply ${needsPerson(request) ? `${rejecting} to refuse it` : `"approve ${request.id}", or ${rejecting}`}.`;
}

function partsOf(mission: Mission | MissionSummary): object[] {
  if (!('requests' in mission)) return mission.reason ? [{ text: mission.reason }] : [];
  const { requests, waitingFor, reason } = mission;
  if (hasEnded(mission)) return reason ? [{ text: reason }] : [];
  if (waitingFor === 'budget')
    return [{ text: `${reason ?? ''} Reply with a data part such as {"budgetUsd": 10}.` }];
  if (requests.length === 0 || mission.status === 'paused') return [{ text: progressOf(mission) }];
  return [
    { text: requests.map((request) => describeRequest(request) + howToReply(request)).join('\n\n') },
    { data: { requests: requests.map((request) => ({ ...request, needsPerson: needsPerson(request) })) } },
  ];
}

/** Its message keeps its id for as long as it says the same. */
export function statusOf(mission: Mission | MissionSummary, contextId: string): TaskStatus {
  const parts = partsOf(mission);
  const messageId = `status-${digest(20, mission.id, JSON.stringify(parts))}`;
  return TaskStatus.fromJSON({
    state: stateOf(mission),
    timestamp: mission.updatedAt,
    message:
      parts.length > 0 ? { messageId, contextId, taskId: mission.id, role: 'ROLE_AGENT', parts } : undefined,
  });
}

/** The goal, and what the Leader and its user have written to each other. */
async function historyOf(
  { id, goal }: MissionSummary,
  origin: Origin,
  length: number,
  { client, signal }: Reader,
) {
  if (length === 0) return [];
  const message = (messageId: string, role: string, text: string): Message =>
    Message.fromJSON({ messageId, role, contextId: origin.contextId, taskId: id, parts: [{ text }] });
  const history: Message[] = [];
  let looked = 0;
  for await (const said of client.missions.conversation(id, { newestFirst: true, signal })) {
    const role = said.from.kind === 'person' ? 'ROLE_USER' : 'ROLE_AGENT';
    const told =
      said.report === null ? role === 'ROLE_USER' || said.to === 'user' : said.report === 'decision';
    if (told) history.unshift(message(`${id}-${said.id}`, said.report ? 'ROLE_AGENT' : role, said.text));
    if (history.length === length || (looked += 1) === HISTORY.looked) break;
  }
  return [message(origin.messageId, 'ROLE_USER', goal), ...history].slice(-length);
}

/** A summary gives a task with no artefacts. */
export async function taskOf(
  mission: Mission | MissionSummary,
  reader: Reader,
  historyLength: number = HISTORY.usual,
): Promise<Task> {
  const origin = await originOf(reader.shelves.plain, mission.id);
  const [history, artifacts] = await Promise.all([
    historyOf(mission, origin, historyLength, reader),
    'requests' in mission ? artifactsOf(mission, reader) : [],
  ]);
  const { id, status, usage } = mission;
  const metadata = { musterlog: { status, usd: usage.usd } };
  const task = Task.fromJSON({ id, contextId: origin.contextId, metadata });
  return { ...task, status: statusOf(mission, origin.contextId), history, artifacts };
}
