import { createHash } from 'node:crypto';
import { addAbortListener } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { AESCipher, type EventDispatcher, WSClient } from '@larksuiteoapi/node-sdk';
import type { Logger } from '#core';
import { isSecret, withoutSecrets } from '../secrets.js';
import type { FeishuSettings } from '../settings.js';
import { type Answer, jsonObject, UNSIGNED } from '../webhook.js';
import { quiet } from './client.js';

/** Feishu's last retry comes a little over seven hours after the event. */
const OLDEST_EVENT_MS = 8 * 3_600_000;

interface Envelope {
  type?: string;
  token?: string;
  challenge?: string;
  header?: { create_time?: string };
}

/** Holds the long connection. The SDK reconnects as Feishu tells it to, and this rejects when it gives up. */
export async function holdConnection(
  { appId, appSecret, root }: FeishuSettings,
  eventDispatcher: EventDispatcher,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  const error = (parts: unknown[]): void => {
    const text = parts
      .flat()
      .filter((part) => typeof part === 'string')
      .join(' ');
    logger.warn(
      { channel: 'feishu' },
      withoutSecrets(`The connection to feishu reports: ${text}`, appSecret),
    );
  };
  let end: (failure?: Error) => void = () => undefined;
  const ended = new Promise<Error | undefined>((resolve) => (end = resolve));
  const socket = new WSClient({
    ...{ appId, appSecret, domain: root, logger: { ...quiet, error }, onError: end },
    handshakeTimeoutMs: 15_000,
    wsConfig: { pingTimeout: 30 },
  });
  const listener = addAbortListener(signal, () => end());
  await socket.start({ eventDispatcher });
  const failure = await ended;
  listener[Symbol.dispose]();
  socket.close();
  if (failure) throw failure;
}

function opened(body: string, encryptKey: string): Envelope | undefined {
  try {
    return jsonObject(new AESCipher(encryptKey).decrypt(String(jsonObject(body)?.encrypt)));
  } catch {
    return undefined;
  }
}

/** The SDK's own adapter checks the signature of a re-written body, and answers 200 when that fails. */
export async function answerCall(
  { encryptKey, verificationToken }: NonNullable<FeishuSettings['webhook']>,
  body: string,
  headers: IncomingHttpHeaders,
  dispatcher: EventDispatcher,
): Promise<Answer> {
  const envelope = opened(body, encryptKey);
  // The check of the address is encrypted, but not signed.
  if (envelope?.type === 'url_verification' && isSecret(envelope.token, verificationToken)) {
    return { status: 200, body: { challenge: envelope.challenge } };
  }
  const signed = [
    headers['x-lark-request-timestamp'],
    headers['x-lark-request-nonce'],
    encryptKey,
    body,
  ].join('');
  const signature = createHash('sha256').update(signed).digest('hex');
  // The time is in milliseconds for a message, and in microseconds for a press.
  const createdAt = Number(String(envelope?.header?.create_time).slice(0, 13));
  if (!isSecret(headers['x-lark-signature'], signature) || !(Date.now() - createdAt < OLDEST_EVENT_MS))
    return UNSIGNED;
  await dispatcher.invoke(envelope, { needCheck: false });
  return { status: 200, body: {} };
}
