import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';

const ANSWER_MS = 3000;

/** The sockets of a service. Each address opens once, and each event goes to any one socket. */
export class Sockets {
  private readonly tickets = new Set<string>();
  private readonly awaited = new Map<string, (acknowledged: boolean) => void>();
  private readonly server: WebSocketServer;
  private turn = 0;

  constructor(server: Server, opened: (socket: WebSocket, count: number) => void) {
    const verifyClient = ({ req }) => this.tickets.delete(/ticket=([\w-]+)/.exec(req.url)?.[1] ?? '');
    this.server = new WebSocketServer({ server, verifyClient });
    this.server.on('connection', (socket) => opened(socket, this.open.length));
  }

  private get open(): WebSocket[] {
    return [...this.server.clients].filter((socket) => socket.readyState === socket.OPEN);
  }

  address(url: string): string {
    const ticket = randomUUID();
    this.tickets.add(ticket);
    return `${url.replace('http', 'ws')}/link?ticket=${ticket}&device_id=1&service_id=1`;
  }

  /** Resolves with whether it was acknowledged in time. */
  async deliver(frames: (id: string) => (string | Buffer)[]): Promise<boolean> {
    const socket = this.open[this.turn++ % this.open.length];
    if (!socket) return false;
    const id = randomUUID();
    const answer = new Promise<boolean>((resolve) => this.awaited.set(id, resolve));
    const timer = setTimeout(() => this.answered(id, false), ANSWER_MS).unref();
    for (const frame of frames(id)) socket.send(frame);
    return answer.finally(() => clearTimeout(timer));
  }

  answered(id: string, acknowledged: boolean): void {
    this.awaited.get(id)?.(acknowledged);
    this.awaited.delete(id);
  }

  sendAll(frame: string): void {
    for (const socket of this.open) socket.send(frame);
  }

  drop(): void {
    for (const socket of this.server.clients) socket.terminate();
  }
}
