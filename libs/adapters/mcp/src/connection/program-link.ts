import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { ReadBuffer, serializeMessage, type JSONRPCMessage } from '@modelcontextprotocol/client';
import type { Program } from '../settings/server.js';
import { LARGEST_MESSAGE, TOO_LARGE, type Link } from './link.js';

/**
 * Descriptor 3 closes when this process dies, however that happens. The watcher then ends its process group, which
 * holds the server and whatever `npx` and its like have started. The command is an argument, never shell text.
 */
const WATCHED = `( (trap '' TERM; read -r _ <&3; kill -TERM 0; command -p sleep 1; kill -KILL 0) >/dev/null 2>&1 & )
exec "$@" 3<&-`;
const GRACE_MS = 1000;
const STDERR = { kept: 16_000, shown: 800 };

/** The stdio transport. The SDK's own leaves a server behind after a crash, and its children after any end. */
export class ProgramLink implements Link {
  onclose: Link['onclose'];
  onmessage: Link['onmessage'];
  ending: string | undefined;
  readonly #buffer = new ReadBuffer({ maxBufferSize: LARGEST_MESSAGE });
  #child: ChildProcessWithoutNullStreams | undefined;
  #ended = Promise.resolve();
  #stderr = '';

  constructor(
    private readonly program: Program,
    private readonly redact: (text: string) => string,
  ) {}

  async start(): Promise<void> {
    const { command, args, env, cwd, makeCwd } = this.program;
    if (makeCwd) mkdirSync(cwd, { recursive: true });
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`there is no folder ${cwd}`);
    const child = spawn('/bin/sh', ['-c', WATCHED, 'sh', command, ...args], {
      env,
      cwd,
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    });
    await once(child, 'spawn');
    this.#child = child;
    for (const stream of child.stdio) stream?.on('error', () => undefined);
    child.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR.kept);
    });
    this.#ended = this.#watch(child);
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.#child?.stdin.end();
    await Promise.race([this.#ended, delay(GRACE_MS, undefined, { ref: false })]);
    this.#child?.stdio[3]?.destroy();
    await this.#ended;
  }

  #read(chunk: Buffer): void {
    if (this.ending) return;
    try {
      this.#buffer.append(chunk);
    } catch {
      this.ending = TOO_LARGE;
      return void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers write their logs among their messages.
      }
    }
  }

  async #watch(child: ChildProcessWithoutNullStreams): Promise<void> {
    const drained = Promise.all(
      [child.stdout, child.stderr].map((stream) => new Promise((resolve) => stream.once('close', resolve))),
    );
    await new Promise((resolve) => child.once('exit', resolve));
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // Nothing of its group is left.
    }
    await Promise.race([drained, delay(GRACE_MS, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
    this.ending ??= this.#describeExit(child);
    this.onclose?.();
  }

  #describeExit({ exitCode, signalCode }: ChildProcessWithoutNullStreams): string {
    const how = signalCode ? `it was killed by ${signalCode}` : `it exited with code ${exitCode ?? 1}`;
    const hint =
      exitCode === 127 ? '. "command" must be a program on the PATH, with its arguments in "args"' : '';
    const said = this.redact(this.#stderr)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(-STDERR.shown);
    return `${how}${hint}${said && `. Its last words: ${said}`}`;
  }
}
