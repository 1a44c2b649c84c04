import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { identify, messageOf } from '#programs';
import { endProcess, sendSignal } from '../end-processes.js';
import { LaunchError } from '../launch-error.js';
import type { RecordedProcess, Tier } from '../stack-record.js';
import type { LogFile } from './log-file.js';

export interface ChildSpec {
  name: string;
  tier: Tier;
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /**
   * What a server prints once it listens. Unlike an open port, that cannot come from another stack's server.
   * Without it, the child gets an IPC channel and sends 'ready'.
   */
  readyText?: RegExp;
  /** Where it keeps its data. A restart makes it again if it has been deleted, as long as the home is there. */
  folder?: string;
  /** What is left to do after each start before the child is of use. */
  afterStart?: (signal: AbortSignal) => Promise<void>;
}

export interface ChildObserver {
  /** The child's process began or ended. */
  changed(): void;
  notice(line: string): void;
}

/** Where relative paths in settings start from. The user may delete it while the stack runs. */
const USER_FOLDER = process.cwd();
const START_LIMIT_S = 120;
const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 10_000;
/** A child that served this long has recovered, and its next restart is prompt again. */
const STEADY_MS = 10_000;

/** One process that is kept running, always with the same arguments and so on the same port. */
export class SupervisedChild {
  current: RecordedProcess | undefined;
  private lastEnd: Promise<unknown> = Promise.resolve();
  private readonly stopping = new AbortController();

  constructor(
    readonly spec: ChildSpec,
    private readonly log: LogFile,
    private readonly observer: ChildObserver,
  ) {}

  /** Resolves once it serves. Only a child that has served is ever restarted. */
  async start(): Promise<void> {
    try {
      const { ended } = await this.launch();
      void this.keepAlive(ended);
    } catch (error) {
      const summary = `${this.spec.name} could not start: ${messageOf(error)}.`;
      const tail = stripVTControlCharacters(this.log.tail());
      throw new LaunchError('failed', tail ? `${summary} The end of ${this.log.file}:\n${tail}` : summary);
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    if (this.current) await endProcess(this.current);
    await this.lastEnd; // Collects it, which a container's first process may never do for an orphan.
  }

  private async keepAlive(firstEnd: Promise<string>): Promise<void> {
    const { signal } = this.stopping;
    let ended = firstEnd;
    for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
      const since = performance.now();
      const how = await ended;
      if (signal.aborted) return;
      if (performance.now() - since > STEADY_MS) delay = FIRST_DELAY_MS;
      this.observer.notice(`${this.spec.name} stopped: ${how}. Restarting it in ${delay / 1000} s.`);
      try {
        await sleep(delay, undefined, { signal });
        ({ ended } = await this.launch());
      } catch (error) {
        ended = Promise.resolve(messageOf(error));
      }
    }
  }

  private async launch(): Promise<{ ended: Promise<string> }> {
    this.stopping.signal.throwIfAborted();
    const { name, tier, command, args, env, readyText, folder, afterStart } = this.spec;
    if (folder && !existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
    // A group of its own lets whatever it started be ended with it.
    const child = spawn(command, args, {
      env,
      cwd: existsSync(USER_FOLDER) ? USER_FOLDER : '/',
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe', readyText ? 'ignore' : 'ipc'],
    });
    const identity = child.pid === undefined ? undefined : identify(child.pid);
    this.current = identity && { ...identity, name, tier };
    this.observer.changed();

    const ended = this.watchEnd(child);
    this.lastEnd = ended;
    const settled = new AbortController();
    try {
      await Promise.race([
        this.watchReady(child).then(() => afterStart?.(settled.signal)),
        ended.then((how) => Promise.reject(new Error(how))),
        sleep(START_LIMIT_S * 1000, undefined, settled).then(() => {
          throw new Error(`it was not ready after ${START_LIMIT_S} s`);
        }),
      ]);
      return { ended };
    } catch (error) {
      child.kill('SIGKILL');
      await ended;
      throw error;
    } finally {
      settled.abort();
    }
  }

  private watchReady(child: ChildProcess): Promise<void> {
    return new Promise((resolve) => {
      child.on('message', (message) => {
        if (message === 'ready') resolve();
      });
      for (const stream of [child.stdout, child.stderr]) {
        let previous = '';
        stream?.setEncoding('utf8').on('data', (text: string) => {
          this.log.write(text);
          if (this.spec.readyText?.test(previous + text)) resolve();
          previous = text;
        });
      }
    });
  }

  /** Resolves with how it ended, once its last words are in the log. */
  private watchEnd(child: ChildProcess): Promise<string> {
    return new Promise((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.once('exit', (code, signal) => {
        if (child.pid !== undefined) sendSignal(-child.pid, 'SIGKILL');
        this.current = undefined;
        this.observer.changed();
        const finish = () =>
          resolve(signal ? `it was killed by ${signal}` : `it exited with code ${code ?? 1}`);
        child.once('close', finish);
        setTimeout(finish, 500); // A descendant that left the group may hold the pipes open.
      });
    });
  }
}
