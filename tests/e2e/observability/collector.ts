import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const COLLECTOR_KEY = 'collector-key-5150';

const plain = (value): unknown =>
  value.arrayValue?.values.map(plain) ??
  value.stringValue ??
  value.doubleValue ??
  value.boolValue ??
  Number(value.intValue);
const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, plain(value)]));

/** Takes OTLP over HTTP in JSON, with its key, and refuses spans that the specification does not allow. */
export async function startCollector() {
  const collector = {
    url: '',
    bodies: '',
    spans: [],
    rejections: [] as string[],
    close: () => server.close().closeAllConnections(),
  };
  function take({ method, url, headers }, body: string) {
    if (method !== 'POST' || url !== '/v1/traces') throw new Error(`${method} ${url}`);
    if (headers['content-type'] !== 'application/json' || headers['x-key'] !== COLLECTOR_KEY)
      throw new Error('Bad headers');
    collector.bodies += body;
    for (const { resource, scopeSpans } of JSON.parse(body).resourceSpans) {
      for (const span of scopeSpans.flatMap(({ spans }) => spans)) {
        const isTimed = BigInt(span.endTimeUnixNano) >= BigInt(span.startTimeUnixNano);
        if (!/^[\da-f]{32} [\da-f]{16}$/.test(`${span.traceId} ${span.spanId}`) || !span.name || !isTimed)
          throw new Error(`Bad span ${JSON.stringify(span)}`);
        collector.spans.push({ ...span, attributes: attributesOf(span), resource: attributesOf(resource) });
      }
    }
  }
  const server = createServer(async (request, response) => {
    try {
      take(request as never, await text(request));
      response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
    } catch (error) {
      collector.rejections.push(String(error));
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  collector.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return collector;
}
