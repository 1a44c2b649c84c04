import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { PublishingError, WorkspaceError, type Blobs, type Publisher, type Workspaces } from '#core';
import { EMPTY_SNAPSHOT } from '#domain';
import { programsNamed, providePrograms } from '#programs';
import { createPublisher } from '#publishing';
import { createWorkspaces, sandboxProblem } from '#workspace';
import { EvalError } from '../eval-error.js';
import { render } from '../suite/file-sets.js';
import type { Task } from '../suite/load-suite.js';
import { GRADER_FOLDER } from '../suite/schema.js';

/** A grader that is `broken` could not run, which says nothing of the work. */
export interface Grade {
  outcome: 'passed' | 'failed' | 'broken';
  output: string;
}

const OWNER = 'eval';
const KEPT_OUTPUT = 2000;
/** What a shell gives for a program that cannot be run or found. */
const NOT_RUN = [126, 127];

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

function blobsInMemory(): Blobs {
  const blobs = new Map<string, Uint8Array>();
  return {
    put(_owner, content) {
      const hash = createHash('sha256').update(content).digest('hex');
      blobs.set(hash, content);
      return Promise.resolve(hash);
    },
    get: (_owner, hash) => Promise.resolve(blobs.get(hash)),
  };
}

/** Runs graders in the sandbox that missions use, with no network. */
export class Grader {
  constructor(
    private readonly workspaces: Workspaces,
    readonly publisher: Publisher,
    private readonly signal: AbortSignal,
  ) {}

  /** @param archive The delivered files, as a tar archive. */
  async grade(task: Task, archive: Readable, deliverable: string): Promise<Grade> {
    const { workspaces, publisher, signal } = this;
    const { command, expect, files, timeoutSeconds } = task.grader;
    const snapshot = await workspaces.importArchive(OWNER, archive);
    const knowledge = await render(task.knowledge, publisher);
    const laid = [
      ...(await render(files, publisher)),
      ...knowledge.map(({ name, content }) => ({ name: `input/knowledge/${name}`, content })),
      { name: 'input/deliverable.md', content: deliverable },
      { name: 'input/documents.json', content: JSON.stringify(await this.inspect(task, snapshot)) },
    ];
    const workspace = workspaces.open(OWNER, snapshot, { setup: task.setup, allowedHosts: [] });
    try {
      const options = { timeoutMs: timeoutSeconds * 1000, signal };
      // The setup has the network and runs before the first command, so it never meets the grader.
      await workspace.run(`rm -rf ${GRADER_FOLDER}`, options);
      for (const { name, content } of laid) await workspace.writeFile(`${GRADER_FOLDER}/${name}`, content);
      const { exitCode, timedOut, output } = await workspace.run(command, options);
      signal.throwIfAborted();
      const end = output.trim().slice(-KEPT_OUTPUT).toWellFormed();
      if (timedOut)
        return { outcome: 'failed', output: `It did not end in ${timeoutSeconds} s. ${end}`.trim() };
      if (NOT_RUN.includes(exitCode ?? 0)) return { outcome: 'broken', output: end };
      if (exitCode !== 0) return { outcome: 'failed', output: end || `It exited with ${String(exitCode)}.` };
      return expect === undefined || output.includes(expect)
        ? { outcome: 'passed', output: end }
        : { outcome: 'failed', output: `It ended without printing "${expect}". ${end}`.trim() };
    } catch (error) {
      if (error instanceof WorkspaceError) return { outcome: 'broken', output: error.message };
      throw error;
    } finally {
      await workspace.close();
    }
  }

  /** The sandbox shows /usr and the folders on PATH, and a suite may have been installed there. */
  async requireHidden(paths: string[]): Promise<void> {
    const workspace = this.workspaces.open(OWNER, EMPTY_SNAPSHOT, { allowedHosts: [] });
    try {
      await workspace.writeFile('paths', paths.map((file) => `${file}\n`).join(''));
      const look = 'while IFS= read -r p; do if [ -e "$p" ]; then echo "$p"; exit; fi; done < paths';
      const { output } = await workspace.run(look, { timeoutMs: 60_000, signal: this.signal });
      if (output.trim() !== '')
        throw new EvalError(
          `Agents could read ${output.trim()}, since the sandbox shows the system's folders and those on PATH. Copy the suite elsewhere, and give it with --suite.`,
        );
    } finally {
      await workspace.close();
    }
  }

  /** Null for a file that is missing, or that cannot be opened. */
  private async inspect({ grader }: Task, snapshot: string): Promise<object> {
    const found: [string, unknown][] = [];
    for (const name of grader.documents) {
      const content = await this.workspaces.fileIn(OWNER, snapshot, name);
      const inspection =
        content &&
        (await this.publisher.inspect({ name, content }, this.signal).catch((error: unknown) => {
          if (!(error instanceof PublishingError)) throw error;
        }));
      found.push([name, inspection ?? null]);
    }
    return Object.fromEntries(found);
  }
}

export async function withGrader<Result>(
  { env: settings, signal }: { env: NodeJS.ProcessEnv; signal: AbortSignal },
  work: (grader: Grader) => Promise<Result>,
): Promise<Result> {
  const why =
    'An evaluation needs the sandbox: graders run what a model wrote, and agents must not find them.';
  if (settings.MUSTERLOG_SANDBOX?.trim().toLowerCase() === 'off')
    throw new EvalError(`${why} Unset MUSTERLOG_SANDBOX.`);
  if (process.platform !== 'linux') throw new EvalError(`${why} It exists on Linux only.`);
  const env = await providePrograms(programsNamed('git', 'bwrap', 'socat'), settings);
  if ((await sandboxProblem(env)) !== undefined)
    throw new EvalError(`${why} There is none here, and \`musterlog doctor\` says why.`);
  const workspaces = createWorkspaces({ blobs: blobsInMemory(), env });
  try {
    return await work(new Grader(workspaces, createPublisher(env), signal));
  } finally {
    await workspaces.close();
  }
}
