import { knowledgeDecider, type Knowledge } from '../knowledge/knowledge.js';
import { missionDecider } from '../mission/decide/decide-mission.js';
import type { Mission } from '../mission/state.js';
import { sourcesDecider, type MissionSources } from '../research/index.js';
import { threadDecider } from '../thread/decide-thread.js';
import type { Thread } from '../thread/state.js';
import { whiteboardDecider, type Whiteboard } from '../whiteboard/whiteboard.js';
import type { Commit, DomainEvent } from './commit.js';
import { foldCommit, type Decider } from './decider.js';

/** All of one mission's aggregates at one moment. */
export interface FoldedMission {
  /** How many of its commits, of whichever aggregate, have been folded. */
  position: number;
  /** Undefined while only its files have been uploaded. */
  mission?: Mission;
  threads: Map<string, Thread>;
  whiteboard?: Whiteboard;
  knowledge?: Knowledge;
  sources?: MissionSources;
}

/** Folds a mission's commits, in the log's order. It goes on from `start`, which it leaves as it is. */
export function foldMission(commits: Iterable<Commit>, start?: FoldedMission): FoldedMission {
  const all: FoldedMission = { position: 0, ...start, threads: new Map(start?.threads) };
  for (const commit of commits) {
    const fold = <State, Event extends DomainEvent>(
      decider: Pick<Decider<State, never, Event>, 'evolve'>,
      state: State | undefined,
    ): State | undefined => foldCommit(decider, state, commit as Commit<Event>);
    const { kind, id } = commit.aggregate;
    all.position += 1;
    if (kind === 'mission') all.mission = fold(missionDecider, all.mission);
    if (kind === 'whiteboard') all.whiteboard = fold(whiteboardDecider, all.whiteboard);
    if (kind === 'knowledge') all.knowledge = fold(knowledgeDecider, all.knowledge);
    if (kind === 'sources') all.sources = fold(sourcesDecider, all.sources);
    const thread = kind === 'thread' && fold(threadDecider, all.threads.get(id));
    if (thread) all.threads.set(id, thread);
  }
  return all;
}
