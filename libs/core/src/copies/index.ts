export * from './adopt-copy.js';
export * from './commit-copier.js';
export * from './fork-mission.js';
export * from './mission-blobs.js';
