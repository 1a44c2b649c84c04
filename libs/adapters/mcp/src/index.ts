export { createOutsideTools } from './create-outside-tools.js';
export { MCP_SETTING } from './settings/config-file.js';
