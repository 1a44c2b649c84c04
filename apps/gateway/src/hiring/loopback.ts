import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { findPackageJSON } from 'node:module';
import { isIPv6, type AddressInfo } from 'node:net';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { Request, Response } from 'express';
import { MusterlogClient } from '#client';
import { ApiError } from '../api-error.js';

export const { version: VERSION } = JSON.parse(
  readFileSync(findPackageJSON(import.meta.url) ?? '', 'utf8'),
) as {
  version: string;
};

export const tokenOf = ({ headers }: Request): string | undefined =>
  /^Bearer +(\S.*)$/i.exec(headers.authorization ?? '')?.[1];

/** Where the caller reaches this gateway. */
export function publicUrlOf(request: Request): string {
  const set = process.env.MUSTERLOG_PUBLIC_URL?.trim().replace(/\/+$/, '');
  return set || `${request.protocol}://${request.host}`;
}

/** A2A and MCP are clients of this gateway's own API, so that one rule authorises every caller. */
@Injectable()
export class Loopback implements BeforeApplicationShutdown {
  private readonly open = new Set<Response>();

  constructor(private readonly host: HttpAdapterHost) {}

  client(token: string, channel: 'mcp' | 'a2a'): MusterlogClient {
    const bound = (this.host.httpAdapter.getHttpServer() as Server).address() as AddressInfo | null;
    if (!bound) throw new ApiError('UNAVAILABLE', 'The gateway is starting or stopping.');
    const address = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : bound.address;
    const url = `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`;
    return new MusterlogClient({ url, token, channel, retrySeconds: 20 });
  }

  /** Aborts when the caller has gone. An answer may take days, so it is also cut when the gateway stops. */
  whileOpen(response: Response): AbortSignal {
    const gone = new AbortController();
    this.open.add(response);
    response.once('close', () => {
      this.open.delete(response);
      gone.abort();
    });
    return gone.signal;
  }

  beforeApplicationShutdown(): void {
    for (const response of this.open) response.destroy();
  }
}
