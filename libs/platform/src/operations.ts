import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';

export const LIVENESS_PATH = '/livez';
export const READINESS_PATH = '/readyz';

/** A client that has lost its server may wait for it for ever. */
const ANSWER_MS = 2000;

export type Phase = 'starting' | 'serving' | 'draining';
type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
}

/** What a service tells those who run it. Its port asks for no credentials, so it is never the public one. */
export class Operations {
  phase: Phase = 'starting';
  private readonly servers = new Map<string, () => Promise<unknown>>();
  private readonly routes = new Map<string, Handler>([
    // A restart mends no server, so a lost one never makes a service look dead.
    [LIVENESS_PATH, (_request, response) => sendJson(response, 200, { phase: this.phase })],
    [READINESS_PATH, (_request, response) => this.sendReadiness(response)],
  ]);

  /** The service is ready only while `check` resolves. */
  needs(server: string, check: () => Promise<unknown>): void {
    this.servers.set(server, check);
  }

  /** May be called before or after `listen`. */
  route(path: string, handler: Handler): void {
    this.routes.set(path, handler);
  }

  /** Listens until the process ends, so that a service that drains can say so. */
  async listen(port: number, host: string): Promise<void> {
    const server = createServer((request, response) => {
      const handler = this.routes.get(request.url?.split('?')[0] ?? '');
      if (!handler) return sendJson(response, 404, { paths: [...this.routes.keys()] });
      Promise.resolve()
        .then(() => handler(request, response))
        .catch(() => response.destroy());
    });
    await once(server.listen(port, host), 'listening');
  }

  private async sendReadiness(response: ServerResponse): Promise<void> {
    const ask = async ([name, check]: [string, () => Promise<unknown>]): Promise<[string, boolean]> => {
      const answered = check().then(
        () => true,
        () => false,
      );
      return [name, await Promise.race([answered, delay(ANSWER_MS, false)])];
    };
    const answers = this.phase === 'serving' ? await Promise.all([...this.servers].map(ask)) : [];
    const ready = this.phase === 'serving' && answers.every(([, up]) => up);
    sendJson(response, ready ? 200 : 503, { ready, phase: this.phase, servers: Object.fromEntries(answers) });
  }
}
