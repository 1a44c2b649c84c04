import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { pipeline, type Duplex } from 'node:stream';
import {
  addressProblem,
  addressTest,
  isListed,
  parseDestination,
  type Destination,
} from './network-rules.js';
import type { NetworkGrant, Relay } from './sandbox.js';

const MAX_CONNECTIONS = 256;
const MAX_REFUSALS = 5;

class Refusal extends Error {}

const addressesOf = async (host: string) => lookup(host, { all: true });
const statusFor = (error: unknown) => (error instanceof Refusal ? 403 : 502);
const ignore = () => undefined;

/** One command's only way out: an HTTP proxy on a Unix socket, which lives as long as the command. */
export class EgressProxy {
  /** What was refused and why, for the command's output: few programs print a proxy's answer. */
  readonly refusals = new Set<string>();
  private readonly sockets = new Set<Duplex>();
  private closed = false;

  constructor(
    private readonly grant: NetworkGrant,
    private readonly ownServers: Destination[],
    private readonly relay?: Relay,
  ) {}

  async serve<Result>(folder: string, work: (socketPath: string) => Promise<Result>): Promise<Result> {
    const server = createServer({ requestTimeout: 0 }, (from, to) => {
      // A request for a proxy names a whole URL, and one for the server itself only a path.
      if (this.relay && from.url?.startsWith('/')) this.relay.answer(from, to);
      else void this.forward(from, to);
    })
      .on('connect', (from: IncomingMessage, client: Duplex, head: Buffer) => {
        void this.tunnel(from.url ?? '', client, head);
      })
      .on('connection', (socket) => this.track(socket));
    server.maxConnections = MAX_CONNECTIONS;
    // A socket's path may have about 100 bytes. Through a descriptor, any folder is that near.
    const handle = await open(folder);
    try {
      await once(server.listen(`/proc/self/fd/${handle.fd}/proxy`), 'listening');
      return await work(path.join(folder, 'proxy'));
    } finally {
      this.closed = true;
      for (const socket of this.sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
      await handle.close();
    }
  }

  private async tunnel(target: string, client: Duplex, head: Buffer): Promise<void> {
    try {
      const upstream = await this.reach(parseDestination(target));
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      upstream.write(head);
      pipeline(client, upstream, client, ignore);
    } catch (error) {
      client.end(`HTTP/1.1 ${statusFor(error)} Not reachable from the sandbox\r\n\r\n`);
    }
  }

  private async forward(from: IncomingMessage, to: ServerResponse): Promise<void> {
    try {
      const url = new URL(from.url ?? '');
      if (url.protocol !== 'http:') throw new Error('Use CONNECT for anything but http.');
      const upstream = await this.reach({ ...parseDestination(url.host), port: Number(url.port || 80) });
      const headers = { ...from.headers, host: url.host, connection: 'close' };
      const onward = request(url, { method: from.method, headers, createConnection: () => upstream });
      to.on('close', () => upstream.destroy());
      from.pipe(onward.on('error', ignore));
      const [reply] = (await once(onward, 'response')) as [IncomingMessage];
      pipeline(reply, to.writeHead(reply.statusCode ?? 502, reply.rawHeaders), ignore);
    } catch (error) {
      if (to.headersSent) to.destroy();
      else to.writeHead(statusFor(error), 'Not reachable from the sandbox').end(`${String(error)}\n`);
    }
  }

  /** Connects to the very addresses that were judged, so a second DNS answer cannot change the outcome. */
  private async reach(destination: Destination): Promise<Socket> {
    const { host, port } = destination;
    const refuse = (problem: string) => {
      const message = `The sandbox refused ${host.slice(0, 253)}:${port}: ${problem}.`;
      if (this.refusals.size < MAX_REFUSALS) this.refusals.add(message);
      return new Refusal(message);
    };
    const listed = isListed(this.grant.allowedHosts, destination);
    // Decided before the lookup, which would itself carry a message out.
    if (!host || (!listed && !this.grant.internet))
      throw refuse('the user has not allowed it (--allow-host)');

    const addresses = await addressesOf(host);
    const own = Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
    const isOwnServer = await this.ownServerTest(port);
    for (const { address } of addresses) {
      const problem = isOwnServer(address) ? "it is Musterlog's own" : addressProblem(address, listed, own);
      if (problem) throw refuse(problem);
    }
    if (this.closed) throw new Error('The command has ended.');
    const socket = connect({
      ...destination,
      allowHalfOpen: true,
      autoSelectFamily: true,
      lookup: (_host, _options, done) => done(null, addresses),
    });
    await once(this.track(socket), 'connect');
    return socket;
  }

  private async ownServerTest(port: number) {
    const servers = this.ownServers.filter((server) => server.port === port);
    const found = await Promise.all(servers.map(({ host }) => addressesOf(host).catch(() => [])));
    return addressTest(found.flat().map(({ address }) => address));
  }

  private track(socket: Duplex): Duplex {
    this.sockets.add(socket);
    return socket.on('error', ignore).on('close', () => this.sockets.delete(socket));
  }
}
