import { DirectMsgHeaders, JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';
import { MsgHdrsImpl } from '@nats-io/transport-node';
import type { LogMessage } from './commit-codec.js';
import type { Requests } from './requests.js';

const NOT_FOUND = 404;

interface Encoded {
  subject: string;
  seq: number;
  data?: string;
  hdrs?: string;
}

/** One message of a stream. Unlike a direct get, it is always answered by the stream's leader. */
export async function storedMessage(
  requests: Requests,
  stream: string,
  query: object,
): Promise<LogMessage | null> {
  const answer = await requests.ask<{ message: Encoded }>(
    `$JS.API.STREAM.MSG.GET.${stream}`,
    JSON.stringify(query),
  );
  if (answer.error?.err_code === JetStreamApiCodes.NoMessageFound) return null;
  if (answer.error) throw new JetStreamApiError(answer.error);
  const { subject, seq, data = '', hdrs } = answer.message;
  const headers = hdrs === undefined ? undefined : MsgHdrsImpl.decode(Buffer.from(hdrs, 'base64'));
  return { subject, seq, data: Buffer.from(data, 'base64'), headers };
}

/** As `storedMessage`, for less work. Any replica may answer it, so it is only for a server that is in no cluster. */
export async function directMessage(
  requests: Requests,
  stream: string,
  query: object,
): Promise<LogMessage | null> {
  const { headers, data } = await requests.send(`$JS.API.DIRECT.GET.${stream}`, JSON.stringify(query));
  if (headers?.code === NOT_FOUND) return null;
  // Only the leader's answer names the cause of a failure.
  if (!headers || headers.hasError) return storedMessage(requests, stream, query);
  const seq = Number(headers.last(DirectMsgHeaders.Sequence));
  return { subject: headers.last(DirectMsgHeaders.Subject), seq, data, headers };
}
