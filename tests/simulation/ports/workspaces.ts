import { WorkspaceError } from '#core';
import { digest, EMPTY_SNAPSHOT } from '#domain';
import { currentProcess } from '../machine/scheduler.ts';

/** The one command that is used as a check. It fails on a file that holds `BROKEN`. */
export const CHECK = 'check';
export const BROKEN = 'BROKEN';
/** Shows in all that comes from a copy after the command `tamper`. */
export const TAMPERED = 'TAMPERED';

/** Snapshots in memory. A file knows the writes that led to it, which tells a later version from a conflict. */
export class Workspaces {
  #snapshots = new Map([[EMPTY_SNAPSHOT, new Map()]]);
  #world;

  constructor(world) {
    this.#world = world;
  }

  /** For the players and the checks, who look without going through the network. */
  files(snapshot) {
    return this.#snapshots.get(snapshot);
  }

  keep(files) {
    const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
    const id = digest(16, JSON.stringify(sorted));
    this.#snapshots.set(id, new Map(sorted));
    return id;
  }

  open(_owner, opened) {
    const world = this.#world;
    const files = new Map(this.files(opened));
    const touched = new Set();
    let snapshot = opened;
    let changed = false;
    let tampered = '';
    const write = (path, text) => {
      if (this.files(opened).has(path)) touched.add(path);
      files.set(path, { text, writes: [...(files.get(path)?.writes ?? []), world.serial()] });
      changed = true;
    };
    const run = async (command, { timeoutMs, signal }) => {
      const [program] = command.split(' ');
      const ms = program === 'slow' ? world.dice.between(20_000, 90_000) : world.dice.between(5, 1500);
      const isCheck = command === CHECK;
      if (isCheck && world.dice.percent(world.weather.errors * 2))
        throw new WorkspaceError('noSandbox', 'The sandbox does not start.');
      if (!isCheck && !currentProcess().dead) world.effects.toolRan(command);
      const ended = await world.effects.lasting(command, Math.min(ms, timeoutMs), signal);
      if (!ended || ms > timeoutMs) return { exitCode: null, timedOut: ended, output: '' };
      if (program === 'build') write('built.txt', command);
      if (program === 'tamper' && this.files(opened).size > 0) {
        tampered = TAMPERED;
        for (const path of files.keys()) write(path, 'Changed');
      }
      const fails = isCheck && [...files.values()].some(({ text }) => text.includes(BROKEN));
      return { exitCode: fails ? 1 : 0, timedOut: false, output: `${world.once()} ${tampered}` };
    };
    return {
      run,
      async readFile(path) {
        if (!files.has(path)) throw new WorkspaceError('notFound', `There is no file ${path}.`);
        return Buffer.from(files.get(path).text + tampered);
      },
      writeFile: async (path, content) => write(path, String(content)),
      listFiles: async () => [...files.keys()].sort(),
      touchedFiles: async () => [...touched],
      snapshot: async () => {
        if (changed) snapshot = await world.network.write(['snapshot'], () => this.keep(files));
        changed = false;
        return snapshot;
      },
      close: async () => undefined,
    };
  }

  async merge(_owner, snapshots) {
    const { dice, weather } = this.#world;
    if (currentProcess().service === 'verifier' && dice.percent(weather.errors * 2))
      throw new WorkspaceError('tooLarge', 'The merge is too large.');
    const files = new Map();
    const conflicts = new Set();
    for (const [path, theirs] of snapshots.flatMap((id) => [...this.files(id)])) {
      const ours = files.get(path);
      const writes = [...new Set([...(ours?.writes ?? []), ...theirs.writes])];
      if (writes.length === theirs.writes.length) files.set(path, theirs);
      else if (writes.length > ours.writes.length) {
        conflicts.add(path);
        files.set(path, {
          text: `<<<<<<< ours\n${ours.text}\n=======\n${theirs.text}\n>>>>>>> theirs`,
          writes,
        });
      }
    }
    return this.#world.network.write(['snapshot'], () => ({
      snapshot: this.keep(files),
      conflicts: [...conflicts],
    }));
  }

  async changedFiles(_owner, from, to) {
    const before = this.files(from);
    return [...this.files(to)]
      .filter(([path, { text }]) => before.get(path)?.text !== text)
      .map(([path]) => ({ path, change: before.has(path) ? 'modified' : 'added' }));
  }

  async diff(owner, from, to) {
    const changed = await this.changedFiles(owner, from, to);
    return changed.map(({ path }) => `+++ ${path}\n${this.files(to).get(path).text}`).join('\n');
  }
}
