export { createWorkspaces } from './create-workspaces.js';
export { sandboxProblem } from './sandbox/choose-sandbox.js';
