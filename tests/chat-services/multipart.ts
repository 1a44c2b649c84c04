export type Parts = Record<string, { filename?: string; content: Buffer }>;

/** Node's own parser refuses the unquoted file names that the services take. */
export function readMultipart(contentType: string, body: Buffer): Parts {
  const boundary = /boundary=(.+)$/.exec(contentType)![1];
  const parts: Parts = {};
  for (const part of `\r\n${body.toString('latin1')}`.split(`\r\n--${boundary}`).slice(1, -1)) {
    const end = part.indexOf('\r\n\r\n');
    const head = Buffer.from(part.slice(0, end), 'latin1').toString();
    const named = /filename=(?:"([^"]*)"|([^;\r]*))/.exec(head);
    const content = Buffer.from(part.slice(end + 4), 'latin1');
    parts[/\bname="([^"]*)"/.exec(head)![1]] = { filename: named?.[1] ?? named?.[2], content };
  }
  return parts;
}
