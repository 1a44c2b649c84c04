export { createRemoteAgents } from './create-remote-agents.js';
