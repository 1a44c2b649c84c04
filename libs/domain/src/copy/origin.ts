import type { Mission } from '../mission/state.js';
import { isRemote } from '../team/remote-agent.js';

/** How a mission came to be in this log, where it did not begin here. */
export type Origin =
  | { kind: 'fork'; mission: string; position: number }
  /** `signer` is the public key that signed the export. */
  | { kind: 'import'; signer: string }
  | { kind: 'restore' };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.

/** Follows the last commit that was copied. */
export interface MissionCopied {
  type: 'missionCopied';
  origin: Origin;
  /** The time that the copy shows. The mission's clocks have stood still since. */
  asOf: number;
  /** Reviews whose checks a person had allowed, and must allow again. */
  uncleared: string[];
  /** With no `agents`, for every member. */
  model?: { name: string; agents?: string[] };
}

/** The thread is paused from here on, and a model call that is still open is not its own. */
export interface ThreadCopied {
  type: 'threadCopied';
  fork?: true;
  /** Takes the place of its model. Its prompt and tools stay. */
  model?: string;
  /** The ruling that it waits for will not come. */
  unruled?: true;
}

export function describeOrigin(origin: Origin): string {
  if (origin.kind === 'fork') return `Forked from ${origin.mission} at position ${origin.position}`;
  return origin.kind === 'import' ? 'Imported from an export' : 'Restored from a backup';
}

export const isOpen = ({ ended, stopping }: Mission): boolean => !ended && !stopping;

/** An outside agent is no model, and its threads have other tools. */
export function getsModel(
  choice: NonNullable<MissionCopied['model']>,
  member: { id: string; model: string },
): boolean {
  return !isRemote(member.model) && (choice.agents?.includes(member.id) ?? true);
}
