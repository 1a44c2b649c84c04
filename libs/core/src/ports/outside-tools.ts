import type { OutsideTool, ToolResult } from '#domain';

/** The MCP servers that the stack's owner has configured. Their commands and keys never enter the log. */
export interface OutsideTools {
  /** Throws a `Refusal` where the settings cannot be read. */
  servers(): string[];
  /** Throws a `Refusal` that names the cause, for a server that is unknown or does not answer. */
  list(server: string): Promise<OutsideTool[]>;
  /** Makes the call at most once. Failures are values. `scope` keeps one mission's server state from another's. */
  call(
    tool: OutsideTool,
    args: Record<string, unknown>,
    options: { scope: string; signal: AbortSignal },
  ): Promise<ToolResult>;
  close(): Promise<void>;
}
