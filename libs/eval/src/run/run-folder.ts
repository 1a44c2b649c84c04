import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { LimitsInput } from '#client';
import { EvalError } from '../eval-error.js';
import type { Trial } from '../trials/trial.js';

/** What must stay the same for the trials of one folder to be comparable. */
export interface RunSettings {
  suite: string;
  mode: 'tasks' | 'verifier' | 'checks';
  /** Those under test. */
  models: string[];
  /** Null where each task has its own. */
  team: string | null;
  budget: { tokens: number; usd: number };
  limits: LimitsInput;
  timeLimitSeconds: number;
}

export interface RunRecord {
  version: 1;
  settings: RunSettings;
  startedAt: string;
  labels?: string;
  /** A model under test has, at some time, been a scripted one. */
  scripted: boolean;
}

const RECORD = 'run.json';

/** All that an evaluation keeps: its settings, a file for each trial, its reports, and its own stack's home. */
export class RunFolder {
  readonly path: string;

  constructor(folder: string) {
    this.path = path.resolve(folder);
  }

  get stackHome(): string {
    return path.join(this.path, 'stack');
  }

  /** Undefined for a folder that is new or empty. */
  async record(): Promise<RunRecord | undefined> {
    const names = await this.list('');
    if (names.every((name) => name === `${RECORD}.tmp`)) return undefined;
    const record = names.includes(RECORD)
      ? ((await this.read(RECORD)) as { version?: unknown } | null)
      : null;
    if (record?.version !== 1)
      throw new EvalError(`${this.path} holds other things than an evaluation. Give a new or empty folder.`);
    return record as RunRecord;
  }

  async trials(): Promise<Trial[]> {
    const names = (await this.list('trials')).filter((name) => name.endsWith('.json'));
    const trials: Trial[] = [];
    for (const name of names.toSorted()) trials.push((await this.read(`trials/${name}`)) as Trial);
    return trials;
  }

  async saveRecord(record: RunRecord): Promise<void> {
    await this.write(RECORD, JSON.stringify(record, undefined, 2));
    // The stack's token and data must not follow a report into a repository.
    await this.write('.gitignore', 'stack/\n');
  }

  async saveTrial(trial: Trial): Promise<void> {
    await this.write(`trials/${trial.id}.json`, JSON.stringify(trial, undefined, 2));
  }

  /** A kill leaves the old content or the new, never a part. */
  async write(name: string, content: string): Promise<string> {
    const file = path.join(this.path, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(`${file}.tmp`, content, { flush: true });
    await rename(`${file}.tmp`, file);
    return file;
  }

  private list(name: string): Promise<string[]> {
    return readdir(path.join(this.path, name)).catch((error: unknown) => {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return [];
      throw new EvalError(`${this.path} cannot hold an evaluation: ${message}`);
    });
  }

  private async read(name: string): Promise<unknown> {
    const file = path.join(this.path, name);
    const text = await readFile(file, 'utf8');
    try {
      return JSON.parse(text);
    } catch {
      throw new EvalError(`${file} is damaged: it is not JSON.`);
    }
  }
}
