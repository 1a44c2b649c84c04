import { RemoteError, type Aggregates, type LogFeed, type Logger, type RemoteAgents } from '#core';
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

/**
 * Cancels the remote task of each thread that is closed. It follows the log, and not the turn, since a thread can be
 * closed while no runner has it. Gives the functions that stop it.
 */
export function cancelRemoteWork({ feed, aggregates, remoteAgents, logger }: CancelDependencies) {
  // One share for each agent, since only the workers that have its settings can reach it.
  return remoteAgents.models.map((model) =>
    feed.share(
      model.replace('/', '-'),
      async ({ commit: { aggregate, version, events } }) => {
        if (!events.some(({ type }) => type === 'threadClosed')) return;
        const thread = await aggregates.threads.load(aggregate, version);
        if (thread?.profile.model !== model) return;
        const { standing, sent } = dealingsIn(thread.transcript);
        const own = sent?.id === messageId(`${aggregate.ownerId}/${aggregate.id}`, sent?.place ?? 0);
        if (!own || !standing || standing.state === 'done') return;
        await patiently(PATIENCE_SECONDS, NEVER, async (signal) => {
          const agent = await remoteAgents.connect(model, signal);
          const found = standing.state === 'unsure' ? await agent.find(sent.id, signal) : undefined;
          const task = found ?? standing.task;
          if (task) await agent.cancel(task, signal);
        }).catch((error: unknown) => {
          if (!(error instanceof RemoteError)) throw error;
          logger.warn(
            { mission: aggregate.ownerId, model, reason: error.message },
            'A remote task was not cancelled',
          );
        });
      },
      ['thread'],
    ),
  );
}
