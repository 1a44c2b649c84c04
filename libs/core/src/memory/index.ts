export * from './attachments.js';
export * from './ingestion.js';
export * from './knowledge-files.js';
export * from './learning.js';
export * from './skill-archive.js';
export * from './skill-store.js';
export * from './vectors.js';
