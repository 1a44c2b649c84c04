import {
  AgentCard,
  type CancelTaskRequest,
  type GetTaskRequest,
  type ListTasksRequest,
  type SendMessageRequest,
  type SubscribeToTaskRequest,
  type Task,
  type TaskPushNotificationConfig,
} from '@a2a-js/sdk';
import { RequestMalformedError, TaskNotCancelableError, UnsupportedOperationError } from '@a2a-js/sdk/errors';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import { hasEnded, type Mission } from '#client';
import { rethrow } from './a2a-error.js';
import { cardFor, cardOf } from './card.js';
import { awaitMission, followTask } from './follow-task.js';
import { listTasks } from './list-tasks.js';
import { PushConfigs } from './push-configs.js';
import { takeMessage } from './take-message.js';
import { stateOf } from './task-state.js';
import { taskOf } from './task-view.js';
import type { Visit } from './visit.js';

const STOPPING_MS = 20_000;

const isAtRest = (mission: Mission): boolean => stateOf(mission) !== 'TASK_STATE_WORKING';

function checkLength(historyLength = 0): void {
  if (!(historyLength >= 0)) throw new RequestMalformedError('historyLength: give 0 or more.');
}

/** One team as an A2A agent. A task is a mission, and its id is the mission's. */
export class TeamAgent implements A2ARequestHandler {
  private readonly pushes: PushConfigs;

  constructor(private readonly visit: Visit) {
    this.pushes = new PushConfigs(visit);
  }

  getAgentCard(): Promise<AgentCard> {
    return Promise.resolve(AgentCard.fromJSON(cardOf(this.visit)));
  }

  async getAuthenticatedExtendedAgentCard(): Promise<AgentCard> {
    return AgentCard.fromJSON(await cardFor(this.visit, this.visit.client));
  }

  async sendMessage(request: SendMessageRequest): Promise<Task> {
    const { returnImmediately, historyLength } = request.configuration ?? {};
    const first = await this.take(request).catch(rethrow);
    const mission = returnImmediately
      ? first
      : await awaitMission(first, isAtRest, this.visit).catch(rethrow);
    return taskOf(mission, this.visit, historyLength).catch(rethrow);
  }

  async *sendMessageStream(request: SendMessageRequest) {
    const first = await this.take(request).catch(rethrow);
    yield* followTask(first, isAtRest, this.visit, request.configuration?.historyLength);
  }

  /** It lasts through questions, so that a caller can wait here while a person approves elsewhere. */
  async *resubscribe({ id }: SubscribeToTaskRequest) {
    const first = await this.mission(id);
    if (hasEnded(first))
      throw new UnsupportedOperationError(`Task ${id} has ended. GetTask gives its result.`);
    yield* followTask(first, hasEnded, this.visit);
  }

  async getTask({ id, historyLength }: GetTaskRequest): Promise<Task> {
    checkLength(historyLength);
    return taskOf(await this.mission(id), this.visit, historyLength).catch(rethrow);
  }

  listTasks(request: ListTasksRequest) {
    checkLength(request.historyLength);
    return listTasks(request, this.visit).catch(rethrow);
  }

  async cancelTask({ id }: CancelTaskRequest): Promise<Task> {
    const { visit } = this;
    const first = await this.mission(id);
    if (hasEnded(first) && first.status !== 'stopped')
      throw new TaskNotCancelableError(`Task ${id} has ended as ${first.status}.`);
    await visit.client.missions.stop(id).catch(rethrow);
    const signal = AbortSignal.any([visit.signal, AbortSignal.timeout(STOPPING_MS)]);
    return taskOf(await awaitMission(first, hasEnded, { ...visit, signal }), visit);
  }

  async createTaskPushNotificationConfig(config: TaskPushNotificationConfig) {
    this.requireOperator();
    await this.pushes.check(config);
    return this.pushes.put(config).catch(rethrow);
  }

  getTaskPushNotificationConfig({ taskId, id }: { taskId: string; id: string }) {
    return this.pushes.get(taskId, id).catch(rethrow);
  }

  async listTaskPushNotificationConfigs({ taskId }: { taskId: string }) {
    return { configs: await this.pushes.list(taskId).catch(rethrow), nextPageToken: '' };
  }

  deleteTaskPushNotificationConfig({ taskId, id }: { taskId: string; id: string }) {
    return this.pushes.remove(taskId, id).catch(rethrow);
  }

  private mission(id: string): Promise<Mission> {
    return this.visit.client.missions.get(id, { signal: this.visit.signal }).catch(rethrow);
  }

  /** The API would refuse a viewer's command too, but only after the gateway had called an address for it. */
  private requireOperator(): void {
    if (this.visit.caller.role === 'viewer')
      throw new UnsupportedOperationError('A viewer may only read tasks.');
  }

  private async take({ message, configuration }: SendMessageRequest): Promise<Mission> {
    const { taskPushNotificationConfig: push, historyLength } = configuration ?? {};
    this.requireOperator();
    checkLength(historyLength);
    if (push) await this.pushes.check(push);
    const taskId = await takeMessage(message, this.visit);
    if (push) await this.pushes.put({ ...push, taskId });
    return this.mission(taskId);
  }
}
