import type { Response } from 'express';

/** Models and strangers write these files, so no browser is ever told that one is anything but bytes to save. */
export function sendFile(response: Response, name: string, content: Uint8Array): void {
  response
    .attachment(name)
    .type('application/octet-stream')
    .set('Content-Security-Policy', "sandbox; default-src 'none'")
    .end(content);
}
