import { once } from 'node:events';
import { connect, createSecureServer, type OutgoingHttpHeaders, type SecureServerOptions } from 'node:http2';
import type { TLSSocket } from 'node:tls';

const UNAUTHENTICATED = 16;

interface Options {
  address: string;
  /** A real Temporal server, which has no TLS. */
  behind: string;
  namespace: string;
  apiKey: string;
  tls: SecureServerOptions;
}

/** Temporal Cloud's front: TLS only, and each call needs a client certificate, or an API key and its namespace. */
export async function startTemporalCloud({ address, behind, namespace, apiKey, tls }: Options) {
  const upstream = connect(`http://${behind}`).on('error', () => undefined);
  const admitted = new Set<string>();
  const server = createSecureServer({ ...tls, requestCert: true, rejectUnauthorized: false });
  server.on('stream', (stream, { ':scheme': _, ...headers }) => {
    stream.on('error', () => undefined);
    const byKey = headers.authorization === `Bearer ${apiKey}` && headers['temporal-namespace'] === namespace;
    if (!byKey && !(stream.session?.socket as TLSSocket).authorized) {
      const refusal = { 'grpc-status': UNAUTHENTICATED, 'grpc-message': 'Request unauthorized.' };
      return stream.respond({ 'content-type': 'application/grpc', ...refusal }, { endStream: true });
    }
    admitted.add(byKey ? 'key' : 'certificate');
    const call = upstream.request(headers).on('error', () => stream.destroy());
    let trailers: OutgoingHttpHeaders = {};
    call.on('trailers', (given) => (trailers = given));
    call.on('response', (answer) => {
      if (stream.destroyed) return;
      if ('grpc-status' in answer) return stream.respond(answer, { endStream: true });
      stream.respond(answer, { waitForTrailers: true });
      call.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    stream.on('close', () => call.close()).pipe(call);
  });
  await once(server.listen(7233, address), 'listening');
  return {
    admitted,
    close() {
      upstream.destroy();
      server.close();
    },
  };
}
