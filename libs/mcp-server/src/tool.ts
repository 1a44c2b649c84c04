import type { CallToolResult, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import type { MusterlogClient } from '#client';

export interface Call {
  client: MusterlogClient;
  signal: AbortSignal;
  /** Tells the caller how it is going, if it has asked to be told. */
  report: (message: string) => Promise<void>;
}

export interface McpTool<Args = never> {
  name: string;
  description: string;
  input: z.ZodType<Args>;
  annotations: ToolAnnotations;
  /** An object is given both as JSON text and as structured content. */
  run(args: Args, call: Call): Promise<Record<string, unknown> | CallToolResult['content']>;
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
export const ACTS: ToolAnnotations = { readOnlyHint: false, destructiveHint: false };

export const tool = <Args>(definition: McpTool<Args>): McpTool<unknown> => definition;

export function reporter({ mcpReq }: ServerContext): Call['report'] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return async (message) => {
    if (progressToken === undefined) return;
    progress += 1;
    await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress, message } });
  };
}
