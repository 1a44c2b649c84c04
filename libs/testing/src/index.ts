export { startServers, type TestServers } from './servers.js';
export { temporaryHome } from './stack-environment.js';
export { startStack, type TestStack } from './stack.js';
