import type { z } from 'zod';
import type { Workspace } from '#core';

/** What a tool may use. Tools that speak to the mission get more: see `MissionToolContext`. */
export interface ToolContext {
  workspace: Workspace;
  signal: AbortSignal;
  /** How long a command may run, where the team has set that. */
  commandSeconds?: number;
}

/** A refusal that the model can act on. Its message becomes the tool's result. */
export class ToolError extends Error {}

export interface Tool<Args = unknown, Context = ToolContext> {
  name: string;
  /** For the model: what it does, when to use it, and its limits. */
  description: string;
  /** Checks the arguments, and is the source of their JSON Schema. */
  schema: z.ZodType<Args>;
  /** low: reads. medium: changes inside the workspace. high: effects outside. critical: destroys outside. */
  risk: 'low' | 'medium' | 'high' | 'critical';
  /** Its start is committed before it runs, and after a crash it is not run again. */
  unsafeToRepeat?: boolean;
  /** It changes nothing and reaches nothing outside, so it may run before the reply that calls it is committed. */
  onlyLooks?: boolean;
  /** The workspace is snapshotted after it. */
  changesWorkspace?: boolean;
  /** In a Verifier's hands its result is evidence of this kind. */
  evidence?: 'read' | 'executed';
  /** Its result is text from outside the team, after which only a person makes the mission's lessons last. */
  readsOutside?: boolean;
  /** It runs last in a batch, and ends the turn unless it throws. */
  endsTurn?: boolean;
  /** Whether a result that is no error still means that the call failed, as a command's exit code can. */
  failed?(output: string): boolean;
  /** Throws `ToolError` or `WorkspaceError` to refuse. Output past `MAX_TOOL_OUTPUT` is cut. */
  run(args: Args, context: Context): Promise<string>;
}

/** Characters of one tool result. */
export const MAX_TOOL_OUTPUT = 30_000;

/** Infers the arguments' type from the schema. */
export function defineTool<Args, Context = ToolContext>(tool: Tool<Args, Context>): Tool<Args, Context> {
  return tool;
}
