import { RemoteError } from '#core';
import type { RemoteSettings } from '#domain';

const ANSWER_MIB = 64;

function capped(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, stream) {
      if ((bytes += chunk.length) <= ANSWER_MIB * 2 ** 20) stream.enqueue(chunk);
      else stream.error(new RemoteError('refused', `Its answer is larger than ${ANSWER_MIB} MiB.`));
    },
  });
}

/** Speaks to the configured server and to no other, whatever a card or a redirect says: it carries the token. */
export function agentFetch({ card, token, named }: RemoteSettings, signal: AbortSignal): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, { signal, ...init, redirect: 'manual' });
    const { origin } = new URL(request.url);
    if (origin !== card.origin)
      throw new RemoteError(
        'refused',
        `Its card points to ${origin}, which is not the server in ${named}_URL.`,
      );
    if (token !== undefined) request.headers.set('authorization', `Bearer ${token}`);
    const response = await fetch(request);
    const { status, headers, body } = response;
    const problem =
      status === 401 || status === 403
        ? `It refused the caller (HTTP ${status}). Check ${named}_TOKEN.`
        : status >= 300 && status < 400 && `It redirects. Put its own address in ${named}_URL.`;
    if (problem) {
      await body?.cancel();
      throw new RemoteError('refused', problem);
    }
    if (status === 429) {
      await body?.cancel();
      throw new RemoteError('away', 'It takes no more requests for now (HTTP 429).');
    }
    return new Response(body?.pipeThrough(capped()), { status, headers });
  };
}
