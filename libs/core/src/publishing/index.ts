export { describeStructure } from './describe-structure.js';
export * from './document-check.js';
export * from './file-if-any.js';
export * from './publisher.js';
