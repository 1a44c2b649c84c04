export * from './ports/blobs.js';
export * from './ports/models.js';
export * from './ports/workspaces.js';
