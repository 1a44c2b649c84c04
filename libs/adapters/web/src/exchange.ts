import type { Response } from 'undici';

export const USER_AGENT = 'Mozilla/5.0 (compatible; Musterlog)';

/** The decompressed body, or undefined as soon as it passes the cap. */
export async function bodyWithin(response: Response, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Such as ENOTFOUND or CERT_HAS_EXPIRED. `fetch` keeps it in the cause of an error that says nothing. */
export function causeOf(error: unknown): string {
  const { cause, code, message } = error as NodeJS.ErrnoException;
  return cause instanceof Error ? causeOf(cause) : (code ?? message);
}

export function either(timeout: AbortSignal, signal?: AbortSignal): AbortSignal {
  return signal ? AbortSignal.any([timeout, signal]) : timeout;
}
