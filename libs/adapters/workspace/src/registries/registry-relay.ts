import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { pipeline } from 'node:stream/promises';
import type { Registry } from './registry.js';

const MAX_REDIRECTS = 5;
const MAX_NOTES = 5;
/** A shorter one would match ordinary words. */
const SHORTEST_SECRET = 8;
const REQUEST_HEADERS = ['accept', 'range', 'user-agent'];
const ANSWER_HEADERS = ['content-type', 'content-range', 'accept-ranges', 'retry-after'];
/** Some servers read these as a step upwards, though a URL does not. */
const STEP_UP = /(^|[/\\])\.\.([/\\;]|$)/;
/** Where an npm registry tells of its user and their tokens. */
const ACCOUNT = /\/-\/+(whoami|user|npm\/+v1\/+(tokens|user))(\/|$)/i;
const PACKAGE_FILE = /\.(tgz|gz|zip|whl|metadata|mod)$/;

/** Reads from the owner's registries for a command, and adds the credentials that the command never sees. */
export class RegistryRelay {
  /** What went wrong, for the command's output: few programs print a server's answer. */
  readonly notes = new Set<string>();
  private readonly origins: string[];

  /** `url` is where the command finds the relay. Each origin has a numbered folder below it. */
  constructor(
    private readonly registries: Registry[],
    private readonly url: string,
  ) {
    this.registries = registries.toSorted((a, b) => b.root.length - a.root.length);
    this.origins = [...new Set(registries.map(({ root }) => new URL(root).origin))];
  }

  /** Points the registries' URLs in a text at the relay. */
  reroute(text: string): string {
    return text.replace(/https?:\/\/[^\s"'<>\\]+/g, (address) => {
      const url = URL.parse(address);
      if (!url || this.holding(url).length === 0) return address;
      return this.folderOf(url) + address.replace(/^https?:\/\/[^/?#]*/, '');
    });
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = this.target(request.url ?? '');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { allow: 'GET, HEAD' }).end('Setup may only read from a registry.\n');
    } else if (!url) {
      this.note(`The relay refused ${request.url?.slice(0, 200) ?? ''}: it is no package of a registry`);
      response.writeHead(403).end("That is no package of the user's registries.\n");
    } else {
      await this.relay(url, request, response).catch((error: unknown) => {
        if (response.headersSent || response.destroyed) return void response.destroy();
        // Only the code, because a message might quote a header.
        const code = (error as { cause?: { code?: string } }).cause?.code ?? 'the request failed';
        this.note(`The registry at ${url.host} could not be reached: ${code}`);
        response.writeHead(502).end();
      });
    }
  }

  private target(requested: string): URL | undefined {
    const prefix = new URL(`${this.url}/`).pathname;
    if (!requested.startsWith(prefix)) return undefined;
    const [, index, rest = '/'] = /^(\d+)(\/.*)?$/.exec(requested.slice(prefix.length)) ?? [];
    const origin = this.origins[Number(index)];
    const url = origin && URL.parse(origin + rest);
    return url && this.holding(url).length > 0 ? url : undefined;
  }

  /** The registries that a URL is part of, the nearest first. */
  private holding({ origin, pathname }: URL): Registry[] {
    if ([STEP_UP, ACCOUNT].some((barred) => barred.test(unescape(pathname)))) return [];
    return this.registries.filter(({ root }) => `${origin}${pathname}/`.startsWith(root));
  }

  private folderOf({ origin }: URL): string {
    return `${this.url}/${this.origins.indexOf(origin)}`;
  }

  private async relay(first: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    for (let url = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const headers = new Headers();
      for (const name of REQUEST_HEADERS) {
        if (request.headers[name]) headers.set(name, String(request.headers[name]));
      }
      const authorization = this.holding(url).find((registry) => registry.authorization)?.authorization;
      if (authorization) headers.set('authorization', authorization);
      const { method } = request;
      const reply = await fetch(url, { method, headers, redirect: 'manual', signal: gone.signal });
      const location = reply.status >= 300 && reply.status < 400 && reply.headers.get('location');
      if (!location) return this.pass(reply, url, response);

      await reply.body?.cancel();
      url = new URL(location, url);
      url.username = url.password = '';
      // The command follows such a redirect itself: with no credentials, and under the sandbox's rules.
      if (url.origin !== first.origin || this.holding(url).length > 0) {
        response.writeHead(reply.status, { location: this.concealed(this.reroute(url.href)) }).end();
        return;
      }
    }
    response.writeHead(508).end();
  }

  private async pass(reply: Response, url: URL, response: ServerResponse): Promise<void> {
    if (!reply.ok) {
      if (reply.status === 401 || reply.status === 403)
        this.note(`The registry at ${url.host} refused the user's credentials (${reply.status})`);
      // An error page may repeat the request, and the credentials with it.
      response.writeHead(reply.status).end();
      return;
    }
    const isListing =
      /json|html/.test(reply.headers.get('content-type') ?? '') && !PACKAGE_FILE.test(url.pathname);
    const sameLength = !isListing && !reply.headers.has('content-encoding');
    for (const name of [...ANSWER_HEADERS, ...(sameLength ? ['content-length'] : [])]) {
      const value = reply.headers.get(name);
      if (value) response.setHeader(name, value);
    }
    response.statusCode = reply.status;
    if (!isListing) return pipeline(reply.body ?? [], response);
    const listing = this.reroute((await reply.text()).replace(/(?<!\\)\\\//g, '/')).replace(
      /(href=["']|"(?:url|tarball)": ?")\/(?!\/)/g,
      `$1${this.folderOf(url)}/`,
    );
    response.end(this.concealed(listing));
  }

  private concealed(text: string): string {
    return this.registries
      .flatMap(({ secrets }) => secrets.filter(({ length }) => length >= SHORTEST_SECRET))
      .reduce((rest, secret) => rest.replaceAll(secret, 'hidden'), text);
  }

  private note(text: string): void {
    if (this.notes.size < MAX_NOTES) this.notes.add(text);
  }
}
