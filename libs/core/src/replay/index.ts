export * from './mission-commits.js';
