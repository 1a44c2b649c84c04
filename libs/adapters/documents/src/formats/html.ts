import sniff from 'html-encoding-sniffer';
import { decode } from './decode.js';
import { writeHtml } from './html-blocks.js';
import type { Source } from './source.js';

/** The encoding that a header's `charset` names or, failing that, a meta tag. */
export function declaredEncoding(bytes: Uint8Array, charset?: string): string | undefined {
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: '', maxPrescanBytes: 16 * 1024 };
  return sniff(bytes, options) || undefined;
}

export async function read(source: Source): Promise<void> {
  const declared = declaredEncoding(source.bytes);
  // An editor leaves the meta tag as it is when it saves in a code page.
  writeHtml(await decode(source, declared === 'UTF-8' ? undefined : declared), source.writer);
}
