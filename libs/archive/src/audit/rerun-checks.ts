import {
  Aggregates,
  CheckRunner,
  citableFiles,
  citationsCheck,
  documentCheck,
  risksCheck,
  Sources,
  testsCheck,
  textReader,
  type EventLog,
  type StoredCommit,
} from '#core';
import { createDocumentReader } from '#documents';
import { foldMission, known, refuse, reviewOf, type MissionEvent } from '#domain';
import { programsNamed, providePrograms } from '#programs';
import { createPublisher } from '#publishing';
import { createWorkspaces, sandboxProblem } from '#workspace';
import type { ExportedMission } from './exported-mission.js';

export interface Rerun {
  position: number;
  review: string;
  name: string;
  /** Whether the log says that it passed, and whether it did now. */
  recorded: boolean;
  passed: boolean;
  output: string;
}

export interface RerunOptions {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  onReview?: (review: string) => void;
}

/** A log that holds these commits, and takes no more. */
function logOf(commits: StoredCommit[]): EventLog {
  return {
    append: () => Promise.reject(new Error('An export is only read.')),
    read: ({ ownerId, kind, id }, after) =>
      Promise.resolve(
        commits.filter(
          ({ commit: { aggregate }, sequence }) =>
            sequence > after &&
            aggregate.ownerId === ownerId &&
            aggregate.kind === kind &&
            aggregate.id === id,
        ),
      ),
    isErased: () => Promise.resolve(false),
    onErased: () => undefined,
  };
}

async function sandboxed(settings: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const why = "--rerun runs the export's commands, so it needs the sandbox.";
  if (settings.MUSTERLOG_SANDBOX?.trim().toLowerCase() === 'off')
    refuse('invalid', `${why} Unset MUSTERLOG_SANDBOX.`);
  if (process.platform !== 'linux') refuse('invalid', `${why} It exists on Linux only.`);
  const env = await providePrograms(programsNamed('git', 'bwrap', 'socat'), settings);
  if ((await sandboxProblem(env)) !== undefined)
    refuse('invalid', `${why} There is none here, and \`musterlog doctor\` says why.`);
  return env;
}

/** Runs every submission's checks with the engine's own runner, on the log as it was when they first ran. */
export async function rerunChecks(
  { commits, blobs }: ExportedMission,
  { env: settings, signal, onReview }: RerunOptions,
): Promise<Rerun[]> {
  const env = await sandboxed(settings);
  const soFar: StoredCommit[] = [];
  const log = logOf(soFar);
  const aggregates = new Aggregates(log);
  const publisher = createPublisher(env);
  const sources = new Sources({
    log,
    blobs,
    reader: createDocumentReader(),
    knowledge: citableFiles(aggregates, blobs),
  });
  const builtIn = {
    tests: testsCheck,
    risks: risksCheck,
    document: documentCheck(publisher),
    citations: citationsCheck({ sources, textOf: textReader(publisher) }),
  };
  const workspaces = createWorkspaces({ blobs, env });
  const runner = new CheckRunner({ aggregates, blobs, workspaces, builtIn });
  const reruns: Rerun[] = [];
  let folded = foldMission([]);
  try {
    for (const stored of commits) {
      const { commit, sequence: position } = stored;
      for (const event of commit.events as MissionEvent[]) {
        if (event.type !== 'checksFinished') continue;
        const { review, results } = event;
        onReview?.(review);
        const mission = known(folded.mission, 'the mission');
        const again = await runner.onSubmission(mission, reviewOf(mission, review), signal);
        signal.throwIfAborted();
        for (const { name, passed: recorded } of results) {
          // Where the setup fails, that is the last result, and no later check has one.
          const now = again.find((result) => result.name === name);
          const output = (now ?? again.at(-1))?.output ?? '';
          reruns.push({ position, review, name, recorded, passed: now?.passed ?? false, output });
        }
      }
      soFar.push(stored);
      if (commit.aggregate.kind === 'mission') folded = foldMission([commit], folded);
    }
    return reruns;
  } finally {
    await workspaces.close();
  }
}
