// This library runs before anything is installed or built: plain JavaScript for Node 20, with no dependencies.
export { isInstalled, prepareCheckout } from './checkout.js';
export { findProgram, withOnPath } from './find.js';
export { handOver, STOP_SIGNALS } from './hand-over.js';
export { cureFor } from './install.js';
export { tryLock } from './lock.js';
export { cacheFolder, capture, messageOf, resolveFolder, ROOT, which } from './machine.js';
export { identify, identifySelf, isRunning } from './process-identity.js';
export { isNewEnough, provideNode } from './node-runtime.js';
export { orExplain, providePrograms, reportOnStderr } from './provide.js';
export { BROWSER, MANIFEST_TOOLS, PROGRAMS, programsNamed, programsNeeded } from './table.js';

/** @typedef {import('./process-identity.js').ProcessIdentity} ProcessIdentity */
/** @typedef {import('./table.js').Program} Program */
