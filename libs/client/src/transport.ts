import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import {
  errorFrom,
  MusterlogError,
  RefusalError,
  unreachable,
  type GatewayFault,
  rateLimited,
} from './errors.js';
import type { PageInfo, ScheduleOutcome } from './generated/objects.js';
import { DOCUMENTS, type Operations } from './generated/operations.js';
import { httpRequest, type HttpRequest } from './http-request.js';
import type { CallOptions, ClientOptions, CommandOptions, Receipt } from './options.js';
import { Patience } from './patience.js';
import { allOf } from './all-of.js';

export type Variables<Name extends keyof Operations> = Operations[Name]['variables'];
export type Data<Name extends keyof Operations> = Operations[Name]['data'];
type CommandName = {
  [Name in keyof Operations]: Data<Name> extends { receipt: unknown } ? Name : never;
}[keyof Operations];

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

/** A request that is not answered in this time is sent again. */
const ANSWER_MS = 45_000;

/** HTTP to one gateway. Everything that it sends is safe to send twice. */
export class Transport {
  readonly url: string;
  readonly authorization: string;

  constructor(readonly options: ClientOptions) {
    const url = URL.parse(options.url);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new MusterlogError(
        'BAD_USER_INPUT',
        "Write the gateway's address as http://HOST:PORT or https://HOST.",
      );
    }
    if (!/^[ -~]+$/.test(options.token)) {
      throw new MusterlogError('BAD_USER_INPUT', 'The token is empty, or holds more than printable ASCII.');
    }
    this.url = url.origin + url.pathname.replace(/(\/graphql)?\/*$/, '');
    this.authorization = `Bearer ${options.token}`;
  }

  async retrying<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const patience = new Patience(this.options, signal);
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        await patience.bear(error);
      }
    }
  }

  /** One try. Any answer but a success is thrown. */
  async send(path: string, request: HttpRequest): Promise<IncomingMessage> {
    const { authorization, options } = this;
    const headers = { ...request.headers, authorization, 'musterlog-channel': options.channel ?? 'api' };
    const response = await httpRequest(this.url + path, { ...request, headers }).catch(this.lost);
    if (String(response.statusCode).startsWith('2')) return response;
    await this.read(response);
    throw this.strange(response);
  }

  /** The JSON body, or the errors that it holds. */
  async read<Body>(response: IncomingMessage): Promise<Body> {
    const text = (await this.bytesOf(response)).toString();
    let body: (Body & { errors?: GatewayFault[] }) | null;
    try {
      body = JSON.parse(text) as typeof body;
    } catch {
      body = null;
    }
    if (!body) throw this.strange(response);
    if (Array.isArray(body.errors)) throw errorFrom(body.errors);
    return body;
  }

  /** A route's whole answer. */
  download(
    route: string,
    { signal }: CallOptions = {},
  ): Promise<{ content: Buffer; headers: IncomingMessage['headers'] }> {
    return this.retrying(async () => {
      const response = await this.send(route, { signal });
      return {
        content: await this.bytesOf(response),
        headers: response.headers,
      };
    }, signal);
  }

  upload<Body>(
    method: 'PUT' | 'POST',
    route: string,
    content: Uint8Array,
    { signal }: CallOptions = {},
  ): Promise<Body> {
    const request = {
      method,
      signal,
      body: content,
      headers: { 'content-type': 'application/octet-stream' },
    };
    return this.retrying(async () => this.read<Body>(await this.send(route, request)), signal);
  }

  graphql<Result>(query: string, variables: object, { signal }: CallOptions = {}): Promise<Result> {
    return this.retrying(async () => {
      const response = await this.send('/graphql', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ query, variables }),
        signal: AbortSignal.any([AbortSignal.timeout(ANSWER_MS), ...(signal ? [signal] : [])]),
      });
      const { data } = await this.read<{ data?: Result }>(response);
      if (!data) throw this.strange(response);
      return data;
    }, signal);
  }

  query<Name extends keyof Operations>(
    name: Name,
    variables: Variables<Name>,
    options?: CallOptions,
  ): Promise<Data<Name>> {
    return this.graphql(DOCUMENTS[name], variables, options);
  }

  /** The key is chosen once, before the first try. */
  async command<Name extends CommandName>(
    name: Name,
    {
      idempotencyKey: key = randomUUID(),
      signal,
      ...variables
    }: Omit<Variables<Name>, 'key'> & CommandOptions,
  ): Promise<Receipt> {
    try {
      const { receipt } = await this.graphql<{
        receipt: ScheduleOutcome & { reply?: string | null; notes?: string[] };
      }>(DOCUMENTS[name], { ...variables, key }, { signal });
      const { id, cursor, reply, notes, refusal } = receipt;
      if (refusal) throw new RefusalError(refusal.code, refusal.message);
      if (id === null || cursor === null) throw new MusterlogError('BAD_RESPONSE', 'The receipt is empty.');
      return { id, cursor, ...(reply ? { reply } : {}), ...(notes && { notes }) };
    } catch (error) {
      if (error instanceof MusterlogError) error.idempotencyKey = key;
      throw error;
    }
  }

  private readonly lost = (error: unknown): never => {
    throw unreachable(this.url, error);
  };

  private async bytesOf(response: IncomingMessage): Promise<Buffer> {
    return Buffer.concat(await allOf<Buffer>(response).catch(this.lost));
  }

  private strange({ statusCode: status = 0, headers }: IncomingMessage): MusterlogError {
    if (status === 429) return rateLimited(Number(headers['retry-after']) || 1);
    // These are what a proxy says while the gateway behind it restarts.
    return [502, 503, 504].includes(status)
      ? unreachable(this.url, new Error(`HTTP ${status}`))
      : new MusterlogError(
          'BAD_RESPONSE',
          `${this.url} does not answer as a Musterlog gateway does (HTTP ${status}).`,
        );
  }
}

/** A path and a query in which every value stays one value. */
export function route(parts: string[], query: Record<string, string | number | undefined> = {}): string {
  // A URL would take these for steps to another route, however they were escaped.
  const step = parts.find((part) => /^\.{0,2}$/.test(part));
  if (step !== undefined) throw new MusterlogError('NOT_FOUND', `Nothing is named "${step}".`);
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)] as [string, string]],
  );
  return `/${parts.map(encodeURIComponent).join('/')}?${new URLSearchParams(given).toString()}`;
}

/** Asks for the next page only once the last has been used up. */
export async function* allPages<Node>(
  load: (after: string | undefined) => Promise<Page<Node>>,
  after?: string,
): AsyncGenerator<Node, void> {
  for (;;) {
    const { nodes, pageInfo } = await load(after);
    yield* nodes;
    if (!pageInfo.hasNextPage || pageInfo.endCursor === null) return;
    after = pageInfo.endCursor;
  }
}
