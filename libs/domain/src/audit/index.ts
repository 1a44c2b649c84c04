export * from './artefacts.js';
export * from './auditor.js';
export type { Fault } from './fault.js';
