import { addAbortListener } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { isValidSlackRequest, SocketModeReceiver } from '@slack/bolt';
import pLimit from 'p-limit';
import type { Logger } from '#core';
import { type Answer, jsonObject, MALFORMED, UNSIGNED } from '../webhook.js';
import { clientOptions, quiet } from './client.js';
import type { Payload } from './updates.js';

// Bolt's App is left out: it acknowledges an event before any listener has stored it.

type Take = (payload: Payload) => Promise<void>;

/** Holds one socket. It rejects when that closes, as Slack has it do every few hours. */
export async function holdSocket(
  appToken: string,
  root: string,
  take: Take,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  // The SDK's own reconnecting ends the process when the network is down.
  const { client } = new SocketModeReceiver({
    appToken,
    logger: quiet,
    autoReconnectEnabled: false,
    installerOptions: { clientOptions: clientOptions(root) },
  });
  const inTurn = pLimit(1);
  client.on('slack_event', ({ body, ack }: { body: Payload; ack: () => Promise<void> }) => {
    inTurn(() => take(body))
      .then(() => ack())
      .catch((error: unknown) => {
        logger.warn(
          { channel: 'slack' },
          `An event from slack was not acknowledged: ${(error as Error).message}`,
        );
      });
  });
  const closed = new Promise((resolve) => client.once('disconnected', resolve));
  const listener = addAbortListener(signal, () => void client.disconnect());
  try {
    await Promise.race([client.start(), closed]);
    await closed;
  } finally {
    listener[Symbol.dispose]();
  }
  if (!signal.aborted) throw new Error('the socket closed.');
}

/** The signature covers the time, and Bolt refuses one that is five minutes old. */
export async function answerCall(
  signingSecret: string,
  body: string,
  given: IncomingHttpHeaders,
  take: Take,
): Promise<Answer> {
  const headers = {
    'x-slack-signature': String(given['x-slack-signature']),
    'x-slack-request-timestamp': Number(given['x-slack-request-timestamp']),
  };
  if (!isValidSlackRequest({ signingSecret, body, headers })) return UNSIGNED;
  const form = given['content-type']?.includes('form-urlencoded') ? new URLSearchParams(body) : undefined;
  const payload =
    form && !form.has('payload') ? Object.fromEntries(form) : jsonObject(form?.get('payload') ?? body);
  if (!payload) return MALFORMED;
  if (payload.type === 'url_verification') return { status: 200, body: { challenge: payload.challenge } };
  await take(payload as Payload);
  return { status: 200 };
}
