import type { z } from 'zod';
import type { Aggregates, CommandHandler, LiveThread, Models, Workspaces } from '#core';
import type {
  AgentCommand,
  AggregateRef,
  ChangedFile,
  DirectoryChange,
  DomainEvent,
  Listing,
  Mission,
  MissionEvent,
  SharedCommand,
  SnapshotId,
  Thread,
} from '#domain';
import type { Services } from '../../services.js';
import { MAX_TOOL_OUTPUT, type Tool, type ToolContext } from '../tool.js';

type WithoutSeen<Command> = Command extends unknown ? Omit<Command, 'seen'> : never;
export type ToolCommand = WithoutSeen<AgentCommand> | SharedCommand;

export interface MissionToolContext extends ToolContext, Services {
  /** Names this call within its thread. */
  key: string;
  aggregates: Aggregates;
  missionId: string;
  thread: Thread;
  workspaces: Workspaces;
  models: Models;
  unsandboxed: boolean;
  acceptsImages: boolean;
  /** Adds a PNG to this call's result. */
  showImage(png: Uint8Array): Promise<void>;
  mission(): Promise<Mission>;
  liveThreads(mission: Mission): Promise<LiveThread[]>;
  /** Stores the workspace as it is now. */
  snapshot(keep?: string[]): Promise<SnapshotId>;
  /**
   * Sends a command as this agent, and throws the `Refusal` if there is one. The command's id is the tool
   * call's, so running the call again after a crash has no second effect, and gives no events.
   */
  send(command: ToolCommand): Promise<{ state: Mission; events: MissionEvent[] }>;
  /** As `send`, but to another aggregate. */
  execute<State, Command, Event extends DomainEvent>(
    handler: CommandHandler<State, Command, Event>,
    ref: AggregateRef,
    command: Command,
  ): Promise<{ state: State; events: Event[] }>;
  directory(): Promise<Listing>;
  /** As `send`, but to the stored agents and teams. Gives the id of what it made or changed. */
  changeDirectory(change: DirectoryChange): Promise<string>;
}

export type MissionTool<Args = unknown> = Tool<Args, MissionToolContext>;

/** These tools change nothing outside the mission, so their risk is low. */
export function missionTool<Args>(
  tool: Omit<MissionTool<Args>, 'risk' | 'schema'> & { schema: z.ZodType<Args> },
): MissionTool<Args> {
  return { risk: 'low', ...tool };
}

const LISTED_FILES = 200;

export async function changedBetween(
  context: MissionToolContext,
  from: SnapshotId,
  to: SnapshotId,
): Promise<ChangedFile[]> {
  return from === to
    ? []
    : (await context.workspaces.changedFiles(context.missionId, from, to)).slice(0, LISTED_FILES);
}

/** One result's worth of a long text, which says how to get the rest. */
export function page(text: string, offset = 0): string {
  const end = offset + MAX_TOOL_OUTPUT - 500;
  const rest =
    text.length > end ? `\n[${text.length - end} more characters. Call again with offset ${end}.]` : '';
  return text.slice(offset, end).toWellFormed() + rest;
}
