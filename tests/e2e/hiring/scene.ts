import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { SendMessageRequest, taskStateToJSON, type Task } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from '@a2a-js/sdk/client';
import { afterAll, beforeAll } from '@jest/globals';
import { eventually, startRig, team, type Rig } from '../rig/rig.js';
import { submit, use, type Cast } from '../rig/scripts.js';
import { AGENT_TOKEN, startOutsideAgent } from './outside-agent.js';

export const REMOTE = { worker: { model: 'a2a/outside' } };

/** A Worker that writes these files, one in each step, and hands in. */
export function writing(files: Record<string, string>): NonNullable<Cast['worker']> {
  return ({ step }) => {
    const [path, content] = Object.entries(files)[step] ?? [];
    return path ? use('write_file', { path, content }) : submit();
  };
}

export const say = (said: string | object[], message = {}, configuration = {}) =>
  SendMessageRequest.fromJSON({
    message: {
      ...{ messageId: randomUUID(), role: 'ROLE_USER' },
      parts: typeof said === 'string' ? [{ text: said }] : said,
      ...message,
    },
    configuration,
  });

export const stateOf = ({ status }: Pick<Task, 'status'>) =>
  taskStateToJSON(status!.state).replace('TASK_STATE_', '');
export const askedIn = ({ status }: Pick<Task, 'status'>) =>
  String(status!.message!.parts[0]!.content!.value);

/** Takes push notifications. */
async function startReceiver() {
  const receiver = {
    host: '',
    status: 200,
    posts: [] as {
      path: string;
      status: number;
      headers: IncomingHttpHeaders;
      task: Record<string, never>;
    }[],
    close: () => void server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const { task } = (await json(request)) as { task: Record<string, never> };
    receiver.posts.push({ path: request.url!, status: receiver.status, headers: request.headers, task });
    response.writeHead(receiver.status).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  receiver.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return receiver;
}

export type Scene = ReturnType<typeof setScene>;

export function setScene() {
  type Receiver = Awaited<ReturnType<typeof startReceiver>>;
  const scene = {
    ...({} as {
      rig: Rig;
      agent: Awaited<ReturnType<typeof startOutsideAgent>>;
      allowed: Receiver;
      unlisted: Receiver;
    }),

    /** The official client, as it finds a team by its card. */
    hire({ team = 'default', rest = false, token = scene.rig.stack.token } = {}) {
      const fetchImpl: typeof fetch = (url, init) =>
        fetch(url, { ...init, headers: { ...init?.headers, authorization: `Bearer ${token}` } });
      const transport = new (rest ? RestTransportFactory : JsonRpcTransportFactory)({ fetchImpl });
      const base = team === 'default' ? scene.rig.stack.url : `${scene.rig.stack.url}/a2a/${team}/`;
      return new ClientFactory({ transports: [transport] }).createFromUrl(base);
    },

    /** Resolves once another process has taken its place. */
    async crash(name: string, signal = 'SIGKILL') {
      const [pid] = await scene.rig.pids(name);
      process.kill(pid!, signal);
      await eventually(
        `a new ${name}`,
        async () => ![undefined, pid].includes((await scene.rig.pids(name))[0]),
      );
      await scene.rig.client.system();
    },
  };
  beforeAll(async () => {
    [scene.agent, scene.allowed, scene.unlisted] = await Promise.all([
      startOutsideAgent(),
      startReceiver(),
      startReceiver(),
    ]);
    scene.rig = await startRig({
      env: {
        MUSTERLOG_PUSH_ALLOW: scene.allowed.host,
        MUSTERLOG_A2A_OUTSIDE_URL: scene.agent.url,
        MUSTERLOG_A2A_OUTSIDE_TOKEN: AGENT_TOKEN,
        MUSTERLOG_A2A_BAD_TOKEN_URL: scene.agent.url,
        MUSTERLOG_A2A_BAD_TOKEN_TOKEN: 'another-token',
      },
    });
    // To hand a task to an outside agent is high in risk, so this team asks first.
    const careful = team({ name: 'careful', purpose: 'Asks before it acts.', safety: 'strict' }, REMOTE);
    await scene.rig.client.directory.import('team', JSON.stringify(careful));
  });
  afterAll(async () => {
    await scene.rig?.stop();
    for (const server of [scene.agent, scene.allowed, scene.unlisted]) server.close();
  });
  return scene;
}
