import { createHash } from 'node:crypto';
import * as domain from '#domain';
import { isMessage, type Line } from './log-file.ts';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

export const deciderNameOf = (kind: string) =>
  `${kind.replace(/-(.)/g, (_, letter) => letter.toUpperCase())}Decider`;

/** Reads every commit, follows every hash chain, and gives each aggregate's state by its subject. */
export function openLines(lines: Line[]) {
  const blobs = new Map(lines.filter(({ head }) => head === 'blob').map(({ text }) => [sha256(text), text]));
  const aggregates = new Map();
  for (const { head, text } of lines.filter(isMessage)) {
    const { eventsBlob, ...message } = JSON.parse(text);
    const commit = domain.readCommit(
      eventsBlob ? { ...message, events: JSON.parse(blobs.get(eventsBlob)) } : message,
    );
    const last = aggregates.get(head) ?? { version: 0, hash: null };
    domain.checkFollows(commit, last);
    const state = domain.foldCommit(domain[deciderNameOf(commit.aggregate.kind)], last.state, commit);
    aggregates.set(head, { ...commit.aggregate, version: commit.version, hash: sha256(text), state });
  }
  return aggregates;
}

/** What no later release may read differently. */
export function summaryOf(mission: domain.Mission) {
  return {
    status: domain.standingOf(mission).status,
    tasks: Object.fromEntries([...mission.tasks].map(([id, { state }]) => [id, state])),
    spentTokens: mission.spent.tokens,
  };
}
