import type { KnowledgeEvent } from '../knowledge/knowledge.js';
import type { DomainEvent } from '../log/commit.js';
import type { MissionEvent } from '../mission/events.js';
import type { SourcesEvent } from '../research/index.js';
import type { ThreadEvent } from '../thread/events.js';
import { EMPTY_SNAPSHOT } from '../workspace/snapshot.js';

function named(event: MissionEvent | ThreadEvent | KnowledgeEvent | SourcesEvent): (string | undefined)[] {
  switch (event.type) {
    case 'missionStarted':
      return [event.spec.snapshot];
    case 'reviewOpened':
      return [event.submission.base, event.submission.snapshot];
    case 'checksFinished':
    case 'baselineFinished':
      return event.results.map(({ log }) => log);
    case 'mergeFinished':
      return [event.merge.snapshot];
    case 'resultPublished':
      return [event.result.snapshot];
    case 'threadOpened':
    case 'workspaceMoved':
    case 'checkpointReached':
      return [event.snapshot];
    case 'toolFinished':
      return [event.outcome.snapshot, ...(event.outcome.images ?? []).map(({ hash }) => hash)];
    case 'fileAdded':
    case 'passagesEmbedded':
      return [event.blob];
    case 'fileRead':
      return [event.reading.blob];
    case 'sourceStored':
      return [event.hash, event.textHash];
    default:
      return [];
  }
}

/** The blobs that an event of a mission cannot do without. */
export function artefactsOf(event: DomainEvent): string[] {
  return named(event as MissionEvent).filter((hash): hash is string => !!hash && hash !== EMPTY_SNAPSHOT);
}
