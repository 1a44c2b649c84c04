export { briefings } from './briefing/briefings.js';
export { createRunner } from './create-runner.js';
export { workspaceTools } from './tools/workspace/index.js';
export type { Services } from './services.js';
export { documentTools } from './tools/documents/index.js';
export { researchTools } from './tools/research/index.js';
export { ToolError } from './tools/tool.js';
export { DeskRunner } from './desk/desk-runner.js';
export { untrusted } from './briefing/markdown.js';
