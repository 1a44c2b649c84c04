export * from './mission-commits.js';
export * from './eraser.js';
export * from './mission-history.js';
export * from './recovery.js';
