import type { Blobs, KnowledgeSearch, OutsideTools, Publisher, Sources, Web } from '#core';

/** What tools reach beyond the mission and its workspace. */
export interface Services {
  blobs: Blobs;
  knowledge: KnowledgeSearch;
  web: Web;
  sources: Sources;
  publisher: Publisher;
  outsideTools: OutsideTools;
}
