import { addAbortListener } from 'node:events';
import type { Logger, OutsideTools } from '#core';
import { refuse, type OutsideTool, type ToolResult } from '#domain';
import { SessionPool, type Timing } from './connection/session-pool.js';
import type { CallEnd } from './connection/session.js';
import type { Json } from './json.js';
import { outsideTools } from './listing/outside-tools.js';
import { resultText } from './result-text.js';
import type { Env } from './settings/config-file.js';
import { allows, serverNamed, serverNames, type Server } from './settings/server.js';

/** A first start through `npx` or `uvx` downloads the server. */
const TIMING: Timing = { idleMs: 600_000, startMs: 60_000 };
const CANCELLED = 'it was cancelled';

const sentence = (cause: string): string => cause.replace(/[.\s]*$/, '.');

/** Written for the model, which must know whether the call may have had an effect. */
function failure(tool: OutsideTool, { kind, cause }: Exclude<CallEnd, { kind: 'result' }>): ToolResult {
  const server = `the MCP server "${tool.server}"`;
  const output = {
    error: `The call failed. The answer from ${server}: ${cause}`,
    notRun: `The call to ${server} was not run: ${sentence(cause)}`,
    unknown: `The call to ${server} got no answer: ${sentence(cause)}\nIts outcome is unknown: it may or may not have taken effect. Check before you repeat it. The server may also have lost what earlier calls set up.`,
  }[kind];
  return { output: output.toWellFormed(), isError: true };
}

function unlessAborted<Value>(pending: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(new Error(CANCELLED)));
    void pending.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** The MCP servers of the file that `env` leads to. Nothing is read, loaded or started before it is needed. */
export function createOutsideTools(env: Env, logger: Logger, timing: Partial<Timing> = {}): OutsideTools {
  const times = { ...TIMING, ...timing };
  const pool = new SessionPool(times, logger);

  async function listed(server: Server): Promise<unknown[]> {
    const lease = pool.lease(server, null);
    try {
      return await (await lease.opened).listTools(times.startMs);
    } catch (error) {
      const cause = sentence((error as Error).message);
      return refuse('invalid', `The MCP server "${server.name}" in ${server.file} cannot be used: ${cause}`);
    } finally {
      lease.release(false);
    }
  }

  /** Throws only before the call is sent. */
  async function send(
    server: Server,
    name: string,
    args: Json,
    scope: string,
    signal: AbortSignal,
  ): Promise<CallEnd> {
    if (signal.aborted) throw new Error(CANCELLED);
    if (!allows(server, name)) throw new Error('the owner no longer allows this tool');
    const lease = pool.lease(server, scope);
    let sound = true;
    try {
      const end = await (await unlessAborted(lease.opened, signal)).call(name, args, signal);
      if (end.kind === 'unknown' && (signal.aborted as boolean)) return { ...end, cause: CANCELLED };
      sound = end.kind === 'result' || end.kind === 'error';
      return end;
    } finally {
      lease.release(sound);
    }
  }

  return {
    servers: () => serverNames(env),

    async list(name) {
      const server = serverNamed(name, env);
      return outsideTools(server, await listed(server));
    },

    async call(tool, args, { scope, signal }) {
      let server: Server, end: CallEnd;
      try {
        server = serverNamed(tool.server, env);
        end = await send(server, tool.remoteName, args, scope, signal);
      } catch (error) {
        return failure(tool, { kind: 'notRun', cause: (error as Error).message });
      }
      if (end.kind !== 'result') return failure(tool, end);
      return {
        output: server.redact(resultText(end.result)).toWellFormed(),
        isError: end.result.isError === true,
      };
    },

    close: () => pool.close(),
  };
}
