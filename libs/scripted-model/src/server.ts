import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { embed } from './embeddings.js';
import { anthropic } from './formats/anthropic.js';
import { chat } from './formats/chat.js';
import { check, parseObject, Rejection, stringAt } from './formats/format.js';
import type { Conversation, ErrorResponse, Format, Json } from './formats/format.js';
import { checkImageLimits, imagesOf } from './formats/images.js';
import { responses } from './formats/responses.js';
import { generate, meterInput } from './metering.js';
import type { Script, ScriptedMessage, ScriptedRequest, ScriptedUsage, WireFormat } from './script.js';

export type ScriptedProvider = 'anthropic' | 'openai' | 'compatible';

export interface ScriptedModelOptions {
  script: Script;
  /** The only key that is accepted. */
  apiKey?: string;
  /** On 127.0.0.1. A free one by default. */
  port?: number;
  /** Input of more tokens is rejected as an overflow. No limit by default. */
  contextWindow?: number;
  /** With false, `requests` and `embedded` stay empty. */
  record?: boolean;
  /** Told of each addition to `bill`. */
  onBill?: (request: ScriptedRequest, billed: ScriptedUsage) => void;
}

export type RecordedRequest = ScriptedRequest & { body: Json };

export interface ScriptedModel {
  url: string;
  /** The settings that point a stack at this server. The default Anthropic and OpenAI models have prices. */
  env(provider?: ScriptedProvider, modelId?: string): Record<string, string>;
  /** Those that reached the script. */
  requests: RecordedRequest[];
  /** The texts of each request for embeddings. These are not billed. */
  embedded: string[][];
  /** Requests that broke a rule of their API, or made the script throw. Scripted faults are not listed. */
  rejections: { format: WireFormat; status: number; message: string }[];
  /** What a provider would charge for: every reply that was begun, whether or not the client heard it. */
  bill: ScriptedUsage & { calls: number };
  close(): Promise<void>;
}

/** On every response, so that no client need take this server for the model that it is named as. */
export const SCRIPTED_HEADER = 'musterlog-scripted-model';

const EMBEDDINGS = '/v1/embeddings';
const FORMATS = new Map([
  ['/v1/messages', anthropic],
  ['/v1/responses', responses],
  ['/v1/chat/completions', chat],
  // For its key and its errors.
  [EMBEDDINGS, chat],
]);
const ROLES = [
  ['finish_mission', 'leader'],
  ['submit_work', 'worker'],
  ['submit_verdict', 'verifier'],
] as const;
const PROVIDERS = {
  anthropic: { prefix: 'ANTHROPIC', path: '', model: 'claude-sonnet-5-5' },
  openai: { prefix: 'OPENAI', path: '/v1', model: 'gpt-6-sol' },
  compatible: { prefix: 'MUSTERLOG_COMPATIBLE', path: '/v1', model: 'scripted' },
};
/** Gemini's limit, which is the lowest. */
const LARGEST_REQUEST = 20 * 1024 * 1024;
const BROKEN_REPLY = { text: 'This reply will never be finished.' };

function summarise({ system, tools, messages, maxOutputTokens }: Conversation) {
  const turns = messages.flatMap((message, index) => (message.role === 'assistant' ? index : []));
  const join = (some: ScriptedMessage[]) => some.map(({ text }) => text).join('\n\n');
  return {
    system,
    tools,
    role: ROLES.find(([tool]) => tools.includes(tool))?.[1],
    messages,
    firstMessage: join(messages.slice(0, turns[0])),
    step: turns.length,
    latest: join(messages.slice((turns.at(-1) ?? -1) + 1)),
    images: imagesOf(messages),
    maxOutputTokens,
  };
}

const pathOf = (incoming: IncomingMessage): string => incoming.url?.split('?')[0] ?? '';

function sendError(response: ServerResponse, { status, body }: ErrorResponse, retryAfter?: number): void {
  if (retryAfter !== undefined) response.setHeader('retry-after', retryAfter);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Starts a model server whose replies come from a script, and which is as strict as the real APIs. */
export async function startScriptedModel(options: ScriptedModelOptions): Promise<ScriptedModel> {
  const { script, apiKey = 'scripted-key', port = 0, contextWindow = Infinity, record = true } = options;
  const requests: ScriptedModel['requests'] = [];
  const embedded: string[][] = [];
  const rejections: ScriptedModel['rejections'] = [];
  const bill = { calls: 0, inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

  function reject(format: Format, response: ServerResponse, why: 'badKey' | 'overflow' | Rejection): void {
    const error = format.error(why);
    const { message } = error.body.error as { message: string };
    rejections.push({ format: format.name, status: error.status, message });
    sendError(response, error);
  }

  async function answer(
    format: Format,
    incoming: IncomingMessage,
    response: ServerResponse,
    signal: AbortSignal,
  ) {
    const text = await readText(incoming);
    check(text.length <= LARGEST_REQUEST, 'Request exceeds the maximum allowed number of bytes.', 413);
    const body = parseObject(text);
    const keys = format.keyHeaders.map((name) => String(incoming.headers[name]).replace(/^Bearer /, ''));
    if (!keys.includes(apiKey)) {
      reject(format, response, 'badKey');
      return;
    }
    check(body, 'The request body is not valid JSON.');
    const model = stringAt(body.model, 'model', /./);
    if (pathOf(incoming) === EMBEDDINGS) {
      const { input, response: vectors } = embed(body);
      if (record) embedded.push(input);
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(vectors));
      return;
    }
    const conversation = format.read(body);
    checkImageLimits(imagesOf(conversation.messages));
    const streams = body.stream === true;
    check(streams || format.whole !== undefined, 'stream: The scripted model only streams in this format.');
    const input = meterInput(conversation, body, format === anthropic);
    if (input.inputTokens > contextWindow) {
      reject(format, response, 'overflow');
      return;
    }

    const request: ScriptedRequest = { format: format.name, model, ...summarise(conversation), signal };
    if (record) requests.push({ ...request, body });
    const outcome = await script(request);
    const pause = async () => outcome.delayMs && sleep(outcome.delayMs, undefined, { signal });
    const begin = async (reply: Parameters<typeof generate>[0]) => {
      const { turn, billed } = generate(reply, input, conversation.maxOutputTokens);
      bill.calls += 1;
      for (const key of Object.keys(input) as (keyof ScriptedUsage)[]) bill[key] += billed[key];
      options.onBill?.(request, billed);
      const events = streams
        ? format.stream(turn, conversation, body)
        : [JSON.stringify(format.whole?.(turn, body))];
      await pause();
      response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' });
      return events;
    };
    const beginBroken = async () =>
      (await begin({ ...BROKEN_REPLY, usage: outcome.usage })).slice(0, -3).join('');

    if (!('fault' in outcome)) return void response.end((await begin(outcome)).join(''));
    switch (outcome.fault) {
      case 'cutStream':
        return void response.write(await beginBroken(), () => response.destroy());
      case 'endEarly':
        return void response.end(await beginBroken());
      case 'stall':
        return void response.write(await beginBroken());
      default: {
        const error = format.error(outcome.fault);
        if (outcome.midStream) return void response.end((await beginBroken()) + format.errorEvent(error));
        await pause();
        sendError(response, error, outcome.retryAfterSeconds);
      }
    }
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    response.setHeader(SCRIPTED_HEADER, 'true');
    const format = FORMATS.get(pathOf(incoming));
    if (!format || incoming.method !== 'POST') {
      sendError(response, chat.error(new Rejection('Unknown request URL.', 404)));
      return;
    }
    const hangUp = new AbortController();
    response.once('close', () => {
      if (!response.writableFinished) hangUp.abort();
    });
    answer(format, incoming, response, hangUp.signal).catch((error: unknown) => {
      if (hangUp.signal.aborted || response.destroyed) return;
      // A 400, because a client would retry a 500 and so hide the script's fault.
      reject(
        format,
        response,
        error instanceof Rejection ? error : new Rejection(`The script threw ${String(error)}`),
      );
    });
  });
  await once(server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    requests,
    embedded,
    rejections,
    bill,
    env(provider = 'anthropic', modelId = PROVIDERS[provider].model) {
      const { prefix, path } = PROVIDERS[provider];
      return {
        MUSTERLOG_MODEL: `${provider}/${modelId}`,
        [`${prefix}_API_KEY`]: apiKey,
        [`${prefix}_BASE_URL`]: url + path,
      };
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
