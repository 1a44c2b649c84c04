import { ChannelError } from '#core';

export const tooLarge = (name: string, maxBytes: number): ChannelError =>
  new ChannelError(`${name} is larger than the limit of ${maxBytes.toLocaleString('en')} bytes.`, {
    permanent: true,
  });

/** Stops reading as soon as the limit is passed. */
export async function readLimited(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  maxBytes: number,
): Promise<Buffer> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(name, maxBytes);
    read.push(chunk);
  }
  return Buffer.concat(read);
}

export const isPermanent = (status: number): boolean =>
  status >= 300 && status < 500 && ![401, 408, 409, 429].includes(status);

/** Follows no redirect, since the address or the headers hold a token. */
export async function fetchFile(url: string, name: string, maxBytes: number, headers = {}): Promise<Buffer> {
  const response = await fetch(url, { headers, redirect: 'manual', signal: AbortSignal.timeout(120_000) });
  if (response.ok && response.body) return readLimited(response.body, name, maxBytes);
  await response.body?.cancel();
  throw new ChannelError(`${name} could not be fetched: HTTP ${response.status}.`, {
    permanent: isPermanent(response.status),
  });
}
