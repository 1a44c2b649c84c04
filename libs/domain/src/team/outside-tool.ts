import type { ToolSpec } from '../thread/transcript.js';
import type { Risk } from './permissions.js';

/** A tool of an MCP server, as it was listed when the mission started. `name` is what models and rules call it. */
export interface OutsideTool extends ToolSpec {
  server: string;
  /** The server's own name for it. */
  remoteName: string;
  risk: Risk;
  /** Calling it twice has the effect of calling it once. */
  repeatable: boolean;
}
