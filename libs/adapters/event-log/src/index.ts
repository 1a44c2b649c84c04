export { connectBus } from './connect-bus.js';
export { decodeCommit } from './commit-codec.js';
export { withRestore } from './open-restore.js';
