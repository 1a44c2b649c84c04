export * from './change-directory.js';
export * from './images.js';
export * from './read-yaml.js';
export * from './yaml-files.js';
