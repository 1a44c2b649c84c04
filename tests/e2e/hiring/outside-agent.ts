import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore, type AgentExecutor } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';

export const AGENT_TOKEN = 'token-of-the-outside-agent';

export interface Heard {
  id: string;
  task: string;
  context: string;
  after: string[];
  text: string;
  files: Record<string, string>;
}
/** Parts are in A2A's JSON. */
export interface Move {
  state?: string;
  say?: string;
  parts?: object[];
}
type Act = (heard: Heard, count: number) => Move | Promise<Move>;

export const never = () => new Promise<never>(() => undefined);

/** An A2A agent on the official SDK's own request handler and task store, which does as each test tells it. */
export async function startOutsideAgent() {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const contexts = new Map<string, string>();
  const agent = {
    url,
    heard: [] as Heard[],
    cancelled: [] as string[],
    act: (() => ({})) as Act,
    /** `answer`: the task is made, but the caller never hears so. `task`: nor is it stored. */
    swallows: undefined as 'answer' | 'task' | undefined,
    /** It answers with a message, and makes no task. */
    bare: false,
    away: false,
    turnedAway: 0,
    will(act: Act, more = {}) {
      Object.assign(
        agent,
        { act, heard: [], cancelled: [], swallows: undefined, bare: false, away: false },
        more,
      );
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };

  const status = (taskId: string, state: string, text?: string) =>
    AgentEvent.statusUpdate(
      TaskStatusUpdateEvent.fromJSON({
        ...{ taskId, contextId: contexts.get(taskId) },
        status: {
          state: `TASK_STATE_${state}`,
          timestamp: new Date().toISOString(),
          message: text && { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] },
        },
      }),
    );
  const executor: AgentExecutor = {
    async execute({ taskId, contextId, task, userMessage }, bus) {
      const { messageId: id, referenceTaskIds: after, parts } = userMessage;
      const [first, ...files] = parts.map(({ filename, content }) => [
        filename,
        Buffer.from(content!.value).toString(),
      ]);
      const heard = {
        id,
        task: taskId,
        context: contextId,
        after,
        text: first![1]!,
        files: Object.fromEntries(files),
      };
      const count = agent.heard.push(heard);
      contexts.set(taskId, contextId);
      if (agent.swallows === 'task') await never();
      if (agent.bare) {
        const text = (await agent.act(heard, count)).say;
        const reply = { messageId: randomUUID(), role: 'ROLE_AGENT', contextId, parts: [{ text }] };
        return bus.publish(AgentEvent.message(Message.fromJSON(reply)));
      }
      const made = Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_SUBMITTED' } });
      bus.publish(AgentEvent.task(task ?? { ...made, history: [userMessage] }));
      bus.publish(status(taskId, 'WORKING'));
      const { state = 'COMPLETED', say, parts: given } = await agent.act(heard, count);
      const artifact = { artifactId: randomUUID(), parts: given };
      if (given)
        bus.publish(
          AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact })),
        );
      bus.publish(status(taskId, state, say));
    },
    async cancelTask(taskId, bus) {
      bus.publish(status(taskId, 'CANCELED'));
    },
  };

  const card = AgentCard.fromJSON({
    ...{ name: 'Outside', description: 'Does as it is told.', version: '1', capabilities: {} },
    supportedInterfaces: [{ url: `${url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  app.use('/.well-known/agent-card.json', agentCardHandler({ agentCardProvider: requestHandler }));
  app.use(express.json({ limit: '20mb' }), (request, response, next) => {
    if (request.headers.authorization !== `Bearer ${AGENT_TOKEN}`) return void response.sendStatus(401);
    if (agent.away) return void ((agent.turnedAway += 1), response.sendStatus(503));
    const { method, params } = request.body ?? {};
    if (method === 'CancelTask') agent.cancelled.push(params.id);
    if (method === 'SendMessage' && agent.swallows === 'answer') response.json = () => response;
    next();
  });
  app.get('/files/large', (_, response) => void response.send(Buffer.alloc(17 * 2 ** 20)));
  app.get('/files/:name', (request, response) => void response.send(`Content of ${request.params.name}`));
  app.use('/rpc', jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  return agent;
}
