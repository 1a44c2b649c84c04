import type {
  Blobs,
  DocumentReader,
  KnowledgeSearch,
  OutsideTools,
  Publisher,
  Sources,
  Web,
  RemoteAgents,
} from '#core';

/** What tools reach beyond the mission and its workspace. */
export interface Services {
  blobs: Blobs;
  knowledge: KnowledgeSearch;
  reader: DocumentReader;
  web: Web;
  sources: Sources;
  publisher: Publisher;
  outsideTools: OutsideTools;
  /** Only the service that runs Workers has them. */
  remoteAgents?: RemoteAgents;
}
