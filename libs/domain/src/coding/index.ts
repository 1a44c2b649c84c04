export { condenseLog } from './condense-log.js';
export { environmentFault } from './environment-fault.js';
export { failuresIn } from './failures-in.js';
export { riskyChanges } from './risky-changes.js';
export * from './survey.js';
export { lostTests, testChanges } from './test-changes.js';
export type { CommandKind, ProjectCommand } from './toolchains.js';
