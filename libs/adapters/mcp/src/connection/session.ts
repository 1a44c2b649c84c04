import { Client, ProtocolError, SdkHttpError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { clip, fieldsOf, itemsOf, rootOf, type Json } from '../json.js';
import type { Server } from '../settings/server.js';
import { ANSWER_LOST, HttpLink } from './http-link.js';
import type { Link } from './link.js';
import { ProgramLink } from './program-link.js';

/** The SDK's own schemas would refuse a whole list for one odd tool, or a result after its call has had effect. */
const ANY_RESULT = z.looseObject({});
/** The caller's signal is the limit on a call, so the SDK's minute is put out of reach. */
const NO_DEADLINE = 2 ** 31 - 1;
const MOST_PAGES = 100;
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

export type CallEnd =
  | { kind: 'result'; result: Json }
  /** `error` is the server's answer. After `notRun` and `unknown` there was none. */
  | { kind: 'error' | 'notRun' | 'unknown'; cause: string };

function adviceFor({ status }: SdkHttpError): string {
  if (status === 401 || status === 403)
    return 'check the key in "headers"; signing in by OAuth is not supported';
  return status === 404 || status === 405
    ? '"url" may be wrong, or the session may have ended'
    : 'it refused';
}

/** A conversation with one server. It declares no capability, so sampling, roots and elicitation are refused. */
export class Session {
  #link: Link | undefined;
  #client: Client | undefined;
  #closed = false;

  constructor(
    private readonly server: Server,
    private readonly onEnd: (ending: string | undefined) => void,
  ) {}

  /** Throws the cause, without secrets. */
  async open(timeout: number): Promise<void> {
    await this.#explained(timeout, async () => {
      try {
        await this.#connect('legacy', timeout);
      } catch (error) {
        // Most servers take the older handshake, and some of those exit when they are probed for the newer.
        if (!(error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400)))
          throw error;
        await this.#link?.close();
        await this.#connect('auto', timeout);
      }
    });
  }

  /** Throws the cause, without secrets. */
  async listTools(timeout: number): Promise<unknown[]> {
    if (!this.#client?.getServerCapabilities()?.tools) return [];
    const client = this.#client;
    return this.#explained(timeout, async () => {
      const pages: unknown[][] = [];
      for (let params = {}; pages.length < MOST_PAGES;) {
        const page = await client.request({ method: 'tools/list', params }, ANY_RESULT, { timeout });
        pages.push(itemsOf(page.tools));
        if (!page.nextCursor) return pages.flat();
        params = { cursor: page.nextCursor };
      }
      throw new Error(`its list of tools goes on past ${MOST_PAGES} pages`);
    });
  }

  async call(name: string, args: Json, signal: AbortSignal): Promise<CallEnd> {
    if (!this.#client?.transport) return { kind: 'notRun', cause: this.#link?.ending ?? 'it has stopped' };
    try {
      const request = { method: 'tools/call', params: { name, arguments: args } };
      const result = await this.#client.request(request, ANY_RESULT, { signal, timeout: NO_DEADLINE });
      return { kind: 'result', result };
    } catch (error) {
      const cause = this.#explain(error);
      if (error instanceof ProtocolError && error.code !== ANSWER_LOST) return { kind: 'error', cause };
      const turnedAway = error instanceof SdkHttpError && error.status < 500 && error.status !== 408;
      return {
        kind: turnedAway || NEVER_CONNECTED.test(String(rootOf(error).code)) ? 'notRun' : 'unknown',
        cause,
      };
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#link?.close();
  }

  async #connect(mode: 'legacy' | 'auto', timeout: number): Promise<void> {
    if (this.#closed) throw new Error('the service is stopping');
    const { target, redact } = this.server;
    const link = 'url' in target ? new HttpLink(target) : new ProgramLink(target, redact);
    const client = new Client(
      { name: 'musterlog', version: '1' },
      { versionNegotiation: { mode }, inputRequired: { autoFulfill: false } },
    );
    this.#link = link;
    await client.connect(link, { timeout });
    this.#client = client;
    client.onclose = () => {
      if (!this.#closed) this.onEnd(link.ending);
    };
  }

  async #explained<Value>(timeout: number, work: () => Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      const late = fieldsOf(error).code === 'REQUEST_TIMEOUT';
      // eslint-disable-next-line preserve-caught-error -- the original may hold a secret
      throw new Error(late ? `it did not answer within ${timeout / 1000} s` : this.#explain(error));
    }
  }

  #explain(error: unknown): string {
    if (this.#link?.ending && !(error instanceof ProtocolError)) return this.#link.ending;
    const { message, code } = rootOf(error);
    const said = this.server.redact(String([message, code].find(Boolean) ?? error)).replace(/\s+/g, ' ');
    const status = error instanceof SdkHttpError ? `HTTP ${error.status} (${adviceFor(error)}). ` : '';
    return status + clip(said, error instanceof ProtocolError ? 4000 : 400);
  }
}
