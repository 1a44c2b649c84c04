import {
  adoptMission,
  adoptThread,
  foldMission,
  known,
  LOG_FORMAT,
  missionRef,
  refuse,
  threadRef,
  type Actor,
  type Adoption,
  type AggregateRef,
  type Commit,
  type CommitContext,
  type DomainEvent,
} from '#domain';
import type { StoredCommit } from '../ports/event-log.js';
import type { LogArchive } from '../ports/log-archive.js';
import type { WorkQueue } from '../ports/work-queue.js';
import { FILE_QUEUE } from '../queues.js';

export interface Closing extends Adoption {
  actor: Actor;
  /** The same in every try at one copy. */
  commandId: string;
}

const nameOf = ({ kind, id }: AggregateRef): string => `${kind}/${id}`;

/** The commits that make a copied history live, the mission's last. Throws a `Refusal` for what cannot be done. */
export function closingCommits(
  history: StoredCommit[],
  closing: Closing,
): { commit: Commit; afterSequence: number }[] {
  const { actor, commandId } = closing;
  const heads = new Map(history.map((stored) => [nameOf(stored.commit.aggregate), stored]));
  const now = Date.now();
  const next = (aggregate: AggregateRef, decide: (context: CommitContext) => DomainEvent[]) => {
    const head = known(heads.get(nameOf(aggregate)), nameOf(aggregate));
    const version = head.commit.version + 1;
    const events = decide({ id: aggregate.id, version, now, actor });
    const at = new Date(now).toISOString();
    const commit = {
      format: LOG_FORMAT,
      aggregate,
      version,
      commandId,
      at,
      actor,
      previous: head.hash,
      events,
    };
    return { commit, afterSequence: head.sequence };
  };

  const folded = foldMission(history.map(({ commit }) => commit));
  const mission = folded.mission ?? refuse('invalid', 'The mission had not started by then.');
  const ofThreads = [...mission.seats.values()].flatMap(({ thread: id, status }) => {
    const thread = folded.threads.get(id);
    const ref = threadRef(mission.id, id);
    const adopted = heads.get(nameOf(ref))?.commit.commandId === commandId;
    if (!thread || thread.closed || status === 'closed' || adopted) return [];
    return next(ref, (context) => adoptThread(mission, thread, closing, context));
  });
  const { threads } = foldMission(
    ofThreads.map(({ commit }) => commit),
    folded,
  );
  const last = next(missionRef(mission.id), (context) =>
    adoptMission(mission, threads.values(), closing, context),
  );
  return [...ofThreads, last];
}

/** False where another writer got there first. Only the mission's own commit prompts reactions. */
export async function appendClosing(
  archive: LogArchive,
  history: StoredCommit[],
  closing: Closing,
): Promise<boolean> {
  for (const { commit, afterSequence } of closingCommits(history, closing)) {
    const mark = commit.aggregate.kind === 'mission' ? undefined : 'done';
    const sequence = await archive.append(
      commit.aggregate,
      await archive.encode(commit),
      afterSequence,
      mark,
    );
    if (sequence === undefined) return false;
  }
  return true;
}

export async function historyOf(archive: LogArchive, mission: string): Promise<StoredCommit[]> {
  const history: StoredCommit[] = [];
  for await (const { data, ...stored } of archive.read(missionRef(mission))) history.push(stored);
  return history;
}

/** Finishes a copy whose commits are all stored. Any number of processes may do so at once. */
export async function adoptCopy(
  { archive, queue }: { archive: LogArchive; queue: WorkQueue },
  id: string,
  closing: Closing,
): Promise<void> {
  for (;;) {
    const history = await historyOf(archive, id);
    // After the history, which is thus known to lack the closing commit.
    if ((await archive.standing(missionRef(id))) !== 'open') return;
    const files = history
      .map(({ commit }) => commit)
      .filter(({ aggregate }) => aggregate.kind === 'knowledge');
    // No reaction saw them added. An order for a file that is read and embedded does nothing.
    for (const { id: file } of foldMission(files).knowledge?.files.values() ?? [])
      await queue.publish(FILE_QUEUE, {
        kind: 'file',
        scope: { kind: 'mission', id },
        file,
        job: `${file}-copy`,
      });
    if (await appendClosing(archive, history, closing)) return;
  }
}
