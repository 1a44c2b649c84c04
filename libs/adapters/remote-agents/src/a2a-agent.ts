import { isUtf8 } from 'node:buffer';
import { ListTasksRequest, SendMessageRequest } from '@a2a-js/sdk';
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client';
import { A2AError } from '@a2a-js/sdk/errors';
import { RemoteError, type RemoteAgent, type RemoteMessage, type RemoteTask } from '#core';
import { shorten, type RemoteSettings } from '#domain';
import { agentFetch } from './agent-fetch.js';
import { readAnswer } from './read-task.js';

function requestOf({ id, text, files, context, task, after }: RemoteMessage): SendMessageRequest {
  const attached = files.map(({ path, content }) => ({
    filename: path,
    raw: Buffer.from(content).toString('base64'),
    mediaType: isUtf8(content) ? 'text/plain' : 'application/octet-stream',
  }));
  return SendMessageRequest.fromJSON({
    message: {
      ...{ messageId: id, role: 'ROLE_USER', contextId: context, taskId: task },
      referenceTaskIds: after === undefined ? [] : [after],
      parts: [{ text }, ...attached],
    },
    configuration: { returnImmediately: true, historyLength: 0 },
  });
}

function causeOf(error: unknown): string {
  const { cause, code, message } = error as NodeJS.ErrnoException;
  if (error instanceof TypeError && cause instanceof Error) return causeOf(cause);
  return typeof code === 'string' ? code : message;
}

export async function connectAgent(settings: RemoteSettings, signal: AbortSignal): Promise<RemoteAgent> {
  const { card, token } = settings;
  /** An agent may echo its caller's token, and all that it says is logged. */
  const masked = (text: string): string => (token ? text.replaceAll(token, '[secret]') : text);
  function checked(content: Uint8Array): Uint8Array {
    if (token && Buffer.from(content).includes(token))
      throw new RemoteError('refused', 'One of its files holds its token, so its work was not taken.');
    return content;
  }
  const cleaned = (task: RemoteTask): RemoteTask => ({
    ...task,
    text: masked(task.text),
    files: task.files.map((file) =>
      'url' in file
        ? { path: masked(file.path), url: file.url }
        : { path: masked(file.path), content: checked(file.content) },
    ),
  });
  const failing =
    (otherwise: RemoteError['code'], what = '') =>
    (error: unknown): never => {
      const message = shorten(masked(causeOf(error)), 500);
      if (error instanceof RemoteError)
        throw new RemoteError(error.code, shorten(masked(error.message), 500));
      const refused = error instanceof A2AError && error.reason !== 'INTERNAL_ERROR';
      throw new RemoteError(refused ? 'refused' : otherwise, what + message);
    };

  const fetchImpl = agentFetch(settings, signal);
  const factory = new ClientFactory({
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the SDK declares its plain options as classes, and exports neither
    transports: [new JsonRpcTransportFactory({ fetchImpl }), new RestTransportFactory({ fetchImpl })],
  });
  const described = await new DefaultAgentCardResolver({ fetchImpl })
    .resolve(card.href, '')
    .catch((error: unknown) =>
      failing(
        'away',
        'Its card could not be read: ',
      )(
        error instanceof Error && error.message.includes(card.href)
          ? new Error(error.message.replace(card.href, `${settings.named}_URL`))
          : error,
      ),
    );
  const client = await factory
    .createFromAgentCard(described)
    .catch(failing('refused', 'Its card offers no A2A 1.0 interface over JSON-RPC or HTTP+JSON: '));

  return {
    send: (message, signal) =>
      client
        .sendMessage(requestOf(message), { signal })
        .then(readAnswer)
        .then(cleaned)
        .catch(failing('unsure')),
    get: (id, signal) =>
      client
        .getTask({ tenant: '', id, historyLength: 0 }, { signal })
        .then(readAnswer)
        .then(cleaned)
        .catch(failing('away')),
    async find(message, signal) {
      const recent = ListTasksRequest.fromJSON({ pageSize: 100, historyLength: 100 });
      const { tasks } = await client.listTasks(recent, { signal }).catch(failing('away'));
      return tasks.find(({ history }) => history.some(({ messageId }) => messageId === message))?.id;
    },
    async cancel(id, signal) {
      await client.cancelTask({ tenant: '', id, metadata: undefined }, { signal }).catch(failing('away'));
    },
    async download(url, signal) {
      if (URL.parse(url)?.origin !== card.origin) return undefined;
      return fetchImpl(url, { signal })
        .then(async (response) => {
          const content = new Uint8Array(await response.arrayBuffer());
          if (response.ok) return checked(content);
          const code = response.status < 500 ? 'refused' : 'away';
          throw new RemoteError(code, `One of its files could not be fetched (HTTP ${response.status}).`);
        })
        .catch(failing('away'));
    },
  };
}
