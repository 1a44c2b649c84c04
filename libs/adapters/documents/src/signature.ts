/** What a file's first bytes say. `compound` holds the older Office formats, and the newer ones when encrypted. */
export function signatureOf(bytes: Buffer): 'pdf' | 'zip' | 'compound' | undefined {
  const start = bytes.toString('latin1', 0, 8);
  if (start.startsWith('%PDF-')) return 'pdf';
  if (start.startsWith('PK\x03\x04')) return 'zip';
  return start === '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1' ? 'compound' : undefined;
}

/** A PDF may start a little way into its file. */
export function holdsPdf(bytes: Buffer): boolean {
  return bytes.subarray(0, 1024).includes('%PDF-');
}

export function startsLikeHtml(bytes: Buffer): boolean {
  return /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|table)\b/i.test(
    bytes.toString('utf8', 0, 1024),
  );
}
