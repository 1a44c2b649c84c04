export { connectModelStore } from './connect-model-store.js';
