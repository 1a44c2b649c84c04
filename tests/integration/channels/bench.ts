import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createChannels } from '#channels';
import type { ChannelError, ChatUpdate } from '#core';
import type { ChatService, Saying } from '../../chat-services/chat-service.js';
import { patience } from '../../patience.ts';

export async function until<Value>(probe: () => Value): Promise<NonNullable<Value>> {
  for (const patient = patience(); patient(); await sleep(10)) {
    const value = probe();
    if (value) return value;
  }
  throw new Error(`Never true: ${probe}`);
}

export const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => Promise.reject(new Error('It did not fail')),
    (error: ChannelError) => error,
  );

/** One channel on its mock, listening, with a list in place of the gateway's store. */
export async function startBench<Service extends ChatService>(service: Service) {
  const received: ChatUpdate[] = [];
  const logs: string[] = [];
  const log = (fields: object, message: string) => void logs.push(`${message} ${JSON.stringify(fields)}`);
  const logger = { info: log, warn: log, error: log };
  const store = { broken: false, refusals: 0 };
  const receive = async (update: ChatUpdate) => {
    await sleep(5);
    if (store.broken) throw new Error(`The store is down (${++store.refusals})`);
    received.push(update);
  };
  const server = createServer((request, response) => {
    if (request.url === `/channels/${service.name}`) void channel.webhook!(request, response, receive);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  service.publicUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await service.start();
  const another = async (env = {}) => (await createChannels({ ...service.env, ...env }, logger))[0];
  const channel = await another();
  const requestsBeforeUse = service.requests.length;
  let stop = async () => {};
  let people = 0;

  function listen() {
    const controller = new AbortController();
    const listening = channel.listen(receive, controller.signal);
    stop = () => (controller.abort(), listening);
  }
  listen();

  /** What is stored once the service has had all its acknowledgements. */
  async function heard(act: () => unknown): Promise<ChatUpdate[]> {
    await until(() => service.pending.length === 0);
    const before = received.length;
    await act();
    await until(() => service.pending.length === 0);
    return received.slice(before);
  }

  return {
    ...{ service, channel, another, received, logs, store, requestsBeforeUse, listen, heard },
    stop: () => stop(),
    /** A new private chat, which has its own rate limit. */
    newChat(from = `person${++people}`) {
      return { from, address: { chat: service.privateChat(from) } };
    },
    async say(saying: Saying) {
      let sent!: ReturnType<ChatService['say']>;
      const updates = await heard(() => (sent = service.say(saying)));
      return { sent, updates, update: updates[0] as Extract<ChatUpdate, { kind: 'message' }> };
    },
    async close() {
      await stop();
      await service.close();
      server.closeAllConnections();
      server.close();
    },
  };
}

export type Bench<Service extends ChatService = ChatService> = Awaited<
  ReturnType<typeof startBench<Service>>
>;
