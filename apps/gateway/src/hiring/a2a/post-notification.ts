import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { A2A_CONTENT_TYPE, StreamResponse, type TaskPushNotificationConfig } from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import { Agent, request } from 'undici';
import { WebError } from '#core';
import { AddressGuard } from '#web';
import { taskOf } from './task-view.js';
import type { Reader } from './visit.js';

const ANSWER_MS = 15_000;

/** The rule for agents' pages, with a list of its own: a host that may be notified is not opened to agents. */
const guard = new AddressGuard(
  { ...process.env, MUSTERLOG_FETCH_ALLOW: process.env.MUSTERLOG_PUSH_ALLOW },
  (host) => lookup(host, { all: true }),
);

export async function addressesOf(address: string): Promise<LookupAddress[]> {
  const url = address.length > 2000 ? null : URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new RequestMalformedError(
      'url: give an http or https address of up to 2,000 characters, with no password.',
    );
  return guard.addressesFor(url, []).catch((error: unknown) => {
    throw new RequestMalformedError(
      error instanceof WebError
        ? `url: ${url.host} is not a public address. The stack's owner can allow a private host in MUSTERLOG_PUSH_ALLOW.`
        : `url: the host ${url.hostname} was not found.`,
    );
  });
}

/** Posts the whole task, to the very addresses that were judged, and follows no redirect. Throws unless it is taken. */
export async function postNotification(config: TaskPushNotificationConfig, reader: Reader): Promise<void> {
  const { url, taskId, token, authentication } = config;
  const task = await taskOf(await reader.client.missions.get(taskId, { signal: reader.signal }), reader, 0);
  const addresses = await addressesOf(url);
  const dispatcher = new Agent({
    connect: { autoSelectFamily: true, lookup: (_host, _options, done) => done(null, addresses) },
  });
  try {
    const { statusCode, body } = await request(url, {
      method: 'POST',
      dispatcher,
      signal: AbortSignal.any([reader.signal, AbortSignal.timeout(ANSWER_MS)]),
      headers: {
        'content-type': A2A_CONTENT_TYPE,
        'x-a2a-notification-token': token || undefined,
        authorization: authentication?.credentials
          ? `${authentication.scheme || 'Bearer'} ${authentication.credentials}`
          : undefined,
      },
      body: JSON.stringify(StreamResponse.toJSON({ payload: { $case: 'task', value: task } })),
    });
    await body.dump();
    if (statusCode >= 300) throw new Error(`The receiver answered HTTP ${statusCode}.`);
  } finally {
    await dispatcher.destroy();
  }
}
