export * from './adopt-mission.js';
export * from './adopt-thread.js';
export * from './origin.js';
