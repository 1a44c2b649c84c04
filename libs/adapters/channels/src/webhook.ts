import type { IncomingHttpHeaders } from 'node:http';
import type { Channel, ChannelName, Logger, Receive } from '#core';
import { readLimited } from './read-limited.js';

const MAX_BODY_BYTES = 1024 * 1024;

export interface Answer {
  status: number;
  body?: object;
}

export const UNSIGNED: Answer = {
  status: 401,
  body: { error: 'The signature is missing, wrong or too old.' },
};

/** A failure to store is answered with 503, so that the service calls again. */
export function webhook(
  channel: ChannelName,
  logger: Logger,
  handle: (body: string, headers: IncomingHttpHeaders, receive: Receive) => Promise<Answer>,
): NonNullable<Channel['webhook']> {
  return async (request, response, receive) => {
    const chunks = request.iterator({ destroyOnReturn: false });
    const body = await readLimited(chunks, 'The body', MAX_BODY_BYTES).catch(() => void request.resume());
    let answer: Answer = { status: 413, body: { error: 'The body is larger than 1 MiB.' } };
    try {
      if (body) answer = await handle(body.toString(), request.headers, receive);
    } catch (error) {
      logger.warn({ channel }, `A call from ${channel} was not stored: ${(error as Error).message}`);
      answer = { status: 503 };
    }
    response.writeHead(answer.status, answer.body && { 'content-type': 'application/json' });
    response.end(answer.body && JSON.stringify(answer.body));
  };
}

export const MALFORMED: Answer = { status: 400, body: { error: 'The body is not a JSON object.' } };

export function jsonObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
