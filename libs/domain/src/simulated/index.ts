export * from './changes.js';
export * from './poll.js';
export * from './population.js';
export * from './world.js';
