export { ChangeWatch } from './change-watch.js';
export { connectionOptions } from './collections.js';
export type * from './documents.js';
export { Projector } from './projection/projector.js';
export * from './read-models.js';
export type { EventPlace, LoggedEvent } from './read-events.js';
export * from './directory/directory-reader.js';
