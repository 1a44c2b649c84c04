export { type Check, doctor } from './doctor.js';
export { runInForeground, withStack } from './foreground.js';
export { homeFolder, logsFolder } from './home.js';
export { LaunchError, type LaunchFailure } from './launch-error.js';
export { type LaunchedStack, type LaunchOptions, launchStack } from './launch.js';
export { findStack, listProcesses, type StackProcess, stopStack } from './running-stack.js';
export { SERVER_NAMES, type ServerAddresses, type ServerName, SERVERS } from './servers/server.js';
export type { StackAddress } from './stack-record.js';
export { runWorker } from './run-worker.js';
