export * from './thread/transcript.js';
export * from './workspace/snapshot.js';
