export { connectModelStore } from './connect-model-store.js';
export { connectShelves, type Shelf, type Shelves } from './connect-shelves.js';
