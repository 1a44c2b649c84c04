import { createHash } from 'node:crypto';
import { lstat, mkdir, mkdtemp, readdir, readFile, readlink, realpath, utimes } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import path from 'node:path';
import type { Logger } from '#core';
import { removeFolder } from './remove-folder.js';
import { errorCode, type Settings } from './run-program.js';
import { UnsavedWork } from './unsaved-work.js';

const HOUR_MS = 3_600_000;

/** Holds the folders of all processes. */
export function workRoot(env: Settings): string {
  return env.MUSTERLOG_HOME
    ? path.resolve(env.MUSTERLOG_HOME, 'work')
    : path.resolve(env.TMPDIR ?? tmpdir(), `musterlog-work-${String(process.getuid?.())}`);
}

/** Tells a process from a later one with the same id, where /proc exists. Undefined once it is gone. */
async function startOf(pid: number): Promise<string | undefined> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return undefined;
  }
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  return stat.slice(stat.lastIndexOf(')')).split(' ')[20] ?? '0';
}

/** Process ids mean something only within one host and PID namespace. */
async function pidSpace(): Promise<string> {
  const namespace = await readlink('/proc/self/ns/pid').catch(() => '');
  return createHash('sha256').update(hostname()).update(namespace).digest('hex').slice(0, 8);
}

async function removeAbandoned(root: string, ownSpace: string, unsaved: UnsavedWork): Promise<void> {
  for (const name of await readdir(root)) {
    const [, space, pid, start] = /^([0-9a-f]{8})-(\d+)-(\d+)-\w+$/.exec(name) ?? [];
    if (!space) continue;
    const folder = path.join(root, name);
    try {
      const abandoned =
        space === ownSpace
          ? (await startOf(Number(pid))) !== start
          : Date.now() - (await lstat(folder)).mtimeMs > 24 * HOUR_MS;
      if (!abandoned) continue;
      await unsaved.keepAllIn(folder);
      await removeFolder(folder);
    } catch {
      // Another process is removing it too. What is left is found by the next sweep.
    }
  }
}

/** This process's private folder, made at first use. All but unsaved work can be rebuilt from blobs. */
export class ProcessFolder {
  readonly unsaved: UnsavedWork;
  private folder?: Promise<string>;
  private sweep?: Promise<void>;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly env: Settings,
    logger?: Pick<Logger, 'warn'>,
  ) {
    this.unsaved = new UnsavedWork(workRoot(env), logger);
  }

  /** Makes a new, empty folder inside it. */
  async make(kind: string): Promise<string> {
    this.folder ??= this.create().catch((error: unknown) => {
      this.folder = undefined;
      throw error;
    });
    return mkdtemp(path.join(await this.folder, `${kind}-`));
  }

  async remove(): Promise<void> {
    const folder = await this.folder?.catch(() => undefined);
    clearInterval(this.timer);
    await this.sweep;
    if (!folder) return;
    await this.unsaved.keepAllIn(folder);
    await removeFolder(folder);
  }

  private async create(): Promise<string> {
    const root = workRoot(this.env);
    await mkdir(root, { recursive: true, mode: 0o700 });
    if (!this.env.MUSTERLOG_HOME && (await lstat(root)).uid !== process.getuid?.()) {
      throw new Error(`${root} belongs to another user. Remove it, or set MUSTERLOG_HOME.`);
    }
    const space = await pidSpace();
    const name = `${space}-${process.pid}-${String(await startOf(process.pid))}-`;
    const folder = await realpath(await mkdtemp(path.join(root, name)));
    const tend = () => {
      this.sweep = utimes(folder, new Date(), new Date())
        .then(() => removeAbandoned(root, space, this.unsaved))
        .then(() => this.unsaved.removeExpired())
        .catch(() => undefined);
    };
    tend();
    this.timer = setInterval(tend, HOUR_MS).unref();
    return folder;
  }
}
