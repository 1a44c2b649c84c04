import type { WebSocket } from 'ws';
import { ApiError } from '../api-error.js';
import type { Session } from './authenticate.js';
import { RateLimited } from './rate-limits.js';

/** Clients of graphql-ws reconnect after this close code, and subscribe again. */
export const TRY_AGAIN_LATER = 1013;
const FORBIDDEN = 4403;
/** Nothing is sent without a check of its own, so this only says how soon an idle socket is closed. */
const LOOK_MS = 1000;

export function turnOut(socket: WebSocket, error: unknown): void {
  if (error instanceof RateLimited) socket.close(TRY_AGAIN_LATER, `Retry-After: ${error.retryAfterSeconds}`);
  else if (error instanceof ApiError && error.code !== 'UNAVAILABLE') socket.close(FORBIDDEN, 'Forbidden');
  else socket.close(TRY_AGAIN_LATER, 'The token cannot be checked now');
}

/** A socket outlasts its sign-in, and its key may not. */
export class SocketSessions {
  private readonly open = new Map<WebSocket, Session>();
  private timer?: NodeJS.Timeout;

  add(socket: WebSocket, session: Session): void {
    if (!session.confirm || socket.readyState !== socket.OPEN) return;
    this.open.set(socket, session);
    socket.once('close', () => this.open.delete(socket));
    this.timer ??= setInterval(() => {
      for (const one of this.open.keys()) void this.holds(one);
    }, LOOK_MS).unref();
  }

  /** Closes the socket if its token is no longer good. */
  async holds(socket: WebSocket): Promise<boolean> {
    try {
      await this.open.get(socket)?.confirm?.();
    } catch (error) {
      turnOut(socket, error);
    }
    return socket.readyState === socket.OPEN;
  }
}
