import {
  RemoteError,
  type Aggregates,
  type LogFeed,
  type Logger,
  type RemoteAgents,
  type StoredCommit,
} from '#core';
import { threadRef, type MissionEvent } from '#domain';
import { dealingsIn, messageId } from './dealings.js';
import { patiently } from './patiently.js';

const PATIENCE_SECONDS = 60;
const NEVER = new AbortController().signal;

export interface CancelDependencies {
  feed: LogFeed;
  aggregates: Aggregates;
  remoteAgents: RemoteAgents;
  logger: Logger;
}

async function cancel(model: string, mission: string, id: string, uses: CancelDependencies): Promise<void> {
  const thread = await uses.aggregates.threads.load(threadRef(mission, id));
  if (thread?.profile.model !== model) return;
  const { standing, sent } = dealingsIn(thread.transcript);
  const own = sent?.id === messageId(`${mission}/${id}`, sent?.place ?? 0);
  if (!own || !standing || standing.state === 'done') return;
  await patiently(PATIENCE_SECONDS, NEVER, async (signal) => {
    const agent = await uses.remoteAgents.connect(model, signal);
    const found = standing.state === 'unsure' ? await agent.find(sent.id, signal) : undefined;
    const task = found ?? standing.task;
    if (task) await agent.cancel(task, signal);
  }).catch((error: unknown) => {
    if (!(error instanceof RemoteError)) throw error;
    uses.logger.warn({ mission, model, reason: error.message }, 'A remote task was not cancelled');
  });
}

async function onCommit(model: string, { commit }: StoredCommit, uses: CancelDependencies): Promise<void> {
  const closed = (commit.events as MissionEvent[]).filter((event) => event.type === 'threadClosed');
  if (closed.length === 0) return;
  const mission = await uses.aggregates.missions.load(commit.aggregate, commit.version);
  const members = mission ? [...mission.spec.team.members, ...mission.former] : [];
  if (!members.some((member) => member.model === model)) return;
  await Promise.all(closed.map(({ thread }) => cancel(model, commit.aggregate.id, thread, uses)));
}

/**
 * Cancels the remote task of each thread that is closed. It follows the missions, and not the turns, since a thread
 * can be closed while no runner has it. Gives the functions that stop it.
 */
export function cancelRemoteWork(uses: CancelDependencies): Promise<() => Promise<void>>[] {
  // One share for each agent, since only the workers that have its settings can reach it.
  return uses.remoteAgents.models.map((model) =>
    uses.feed.share(model.replace('/', '-'), (stored) => onCommit(model, stored, uses), ['mission']),
  );
}
