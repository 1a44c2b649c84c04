export { KnowledgeIndex } from './knowledge-index.js';
export { createLocalEmbedder, LOCAL_PREFIX } from './local-embedder.js';
