export { workspaceTools } from './tools/workspace/index.js';
