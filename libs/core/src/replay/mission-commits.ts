import { missionRef, refuse } from '#domain';
import { UnreadableCommit, type LogFeed, type StoredCommit } from '../ports/event-log.js';

/** A mission's commits in the log's order, so that the first is at position 1. All of them, or those up to a position. */
export async function missionCommits(feed: LogFeed, id: string, upTo?: number): Promise<StoredCommit[]> {
  const owner = missionRef(id);
  const head = /^[\w-]{1,100}$/.test(id) ? await feed.lastSequence(owner) : 0;
  if (head === 0) refuse('notFound', `There is no mission ${id}.`);
  const commits: StoredCommit[] = [];
  for await (const entry of feed.range(owner, 0, head)) {
    if (entry instanceof UnreadableCommit) throw entry;
    if (commits.push(entry) === upTo) return commits;
  }
  if (upTo !== undefined) refuse('invalid', `The mission ${id} has positions 1 to ${commits.length}.`);
  return commits;
}
