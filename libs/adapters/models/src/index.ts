export { createModels } from './create-models.js';
export { MODEL_SETTINGS } from './providers.js';
