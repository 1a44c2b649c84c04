import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Conversation } from './conversation.js';

export function eventStream(events) {
  const frame = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  return { type: 'text/event-stream', body: events.map(frame).join('') };
}

export const KEY = 'sk-canned-secret';

/** Talks to `model` on a server that gives these responses in order, whatever it is asked. */
export async function withResponses(model, responses, use) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    const { status = 200, type = 'application/json', headers, body } = responses[requests.length - 1];
    response.writeHead(status, { 'content-type': type, ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const prefix = model.split('/')[0].replace('compatible', 'musterlog_compatible').toUpperCase();
  const env = {
    MUSTERLOG_MODEL: model,
    [`${prefix}_BASE_URL`]: `http://127.0.0.1:${server.address().port}`,
    [`${prefix}_API_KEY`]: KEY,
  };
  try {
    return await use(new Conversation(env), requests, env);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
