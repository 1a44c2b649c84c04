export { createModels } from './create-models.js';
export { createProviderEmbedder, EMBEDDING_SETTING, EmbeddingError } from './embeddings/provider-embedder.js';
export { connectionFrom, listProviders, providerNamed, type SettingSource } from './provider-list.js';
export { describeBadName, MODEL_SETTINGS, parseModelName } from './providers.js';
