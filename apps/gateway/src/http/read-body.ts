import type { Request } from 'express';
import { ApiError } from '../api-error.js';

/** Refuses a body that is too large as soon as that is known. */
export async function readBody(request: Request, limit: number, tooLarge: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    if (Number(request.headers['content-length']) > limit) throw new ApiError('TOO_LARGE', tooLarge);
    // The request has to outlive a refusal to be answered.
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > limit) throw new ApiError('TOO_LARGE', tooLarge);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } finally {
    request.resume();
  }
}
