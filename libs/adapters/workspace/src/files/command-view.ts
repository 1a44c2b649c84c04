import { lstatSync, type Stats } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { WorkspaceError, type CommandResult } from '#core';
import { errorCode } from '../disk/run-program.js';
import { INSIDE, type Sandbox } from '../sandbox/sandbox.js';
import { foldersOf, isWithin } from '../snapshots/stored-path.js';
import { resolvePath } from './resolve-path.js';
import type { WorkingCopy } from './working-copy.js';

const SCRIPT_MS = 300_000;

export interface Place {
  /** The tree on disk that holds it: the workspace's own, or the setup's shared one. */
  root: string;
  /** Relative to `root`, and free of links. */
  file: string;
  /** Undefined where nothing is there. */
  stats?: Stats;
}

const quoted = (file: string) => `'${path.join(INSIDE.files, file).replaceAll("'", `'\\''`)}'`;

function statsAt(root: string, file: string): Stats | undefined {
  try {
    return lstatSync(path.join(root, file));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/**
 * Finds files as commands see them. Only the kernel knows which files of a shared layer still show, so a
 * path that leads into one is put to the sandbox. Its answer is resolved again here, like any path.
 */
export class CommandView {
  constructor(
    private readonly copy: WorkingCopy,
    private readonly sandbox: () => Promise<Sandbox>,
  ) {}

  async find(given: string): Promise<Place> {
    const { root, shared } = this.copy;
    const near = resolvePath(root, given);
    const layer = shared?.layers.files;
    if (!layer || !this.isLayered(near)) return { root, file: near, stats: statsAt(root, near) };

    const { exitCode, output } = await this.run(`realpath -mz ${quoted(near)} && test -e ${quoted(near)}`);
    const file = resolvePath(root, output.includes('\0') ? output.slice(0, output.indexOf('\0')) : near);
    if (exitCode !== 0) return { root, file };
    const own = statsAt(root, file);
    if (own) return { root, file, stats: own };
    const below = resolvePath(layer, file);
    return { root: layer, file: below, stats: statsAt(layer, below) };
  }

  /** After this, the file can be written below the workspace's own root. */
  async makeWritable({ file }: Place): Promise<void> {
    if (this.isLayered(file))
      await this.change(file, `mkdir -p ${quoted(path.dirname(file))} && : >> ${quoted(file)}`);
    else await mkdir(path.dirname(path.join(this.copy.root, file)), { recursive: true });
  }

  /** Brings all that is at a path below the workspace's own root, and gives the path from there. */
  async takeOver(given: string): Promise<string> {
    const near = resolvePath(this.copy.root, given);
    const file = this.isLayered(near) ? (await this.find(given)).file : near;
    for (const shared of this.copy.shared?.paths ?? []) {
      if (!isWithin(file, shared) && !isWithin(shared, file)) continue;
      const inner = quoted(isWithin(file, shared) ? file : shared);
      // Any change makes the overlay copy a file, and this one leaves it as it was.
      await this.change(file, `test ! -e ${inner} || chown -hR agent ${inner}`);
    }
    return file;
  }

  /** An overlay marks what was deleted from its layer with a device of the same name. */
  private isLayered(file: string): boolean {
    const paths = this.copy.shared?.paths ?? [];
    if (paths.some((shared) => isWithin(file, shared))) return true;
    return [...foldersOf(paths)].some((folder) => {
      if (!isWithin(file, folder)) return false;
      const stats = lstatSync(path.join(this.copy.root, folder), { throwIfNoEntry: false });
      return !stats || stats.isCharacterDevice();
    });
  }

  private async change(file: string, script: string): Promise<void> {
    const { exitCode, output } = await this.run(script);
    if (exitCode === 0) return;
    throw new WorkspaceError('invalid', `${JSON.stringify(file)} cannot be written: ${output.trim()}`);
  }

  private async run(command: string): Promise<CommandResult> {
    return (await this.sandbox()).run({
      command,
      folders: this.copy.folders,
      layers: { files: this.copy.shared?.layers.files },
      network: { allowedHosts: [], internet: false },
      timeoutMs: SCRIPT_MS,
      signal: new AbortController().signal,
    });
  }
}
