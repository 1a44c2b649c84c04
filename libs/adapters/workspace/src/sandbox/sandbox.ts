import type { CommandOptions, CommandResult } from '#core';

/** Where a sandboxed command finds its three writable folders. */
export const INSIDE = { files: '/workspace', home: '/home/agent', temp: '/tmp' } as const;

export interface Folders {
  files: string;
  home: string;
  temp: string;
  /** For the sandbox's own use. Commands do not see it. */
  scratch: string;
}

export interface NetworkGrant {
  allowedHosts: readonly string[];
  /** Every public address as well. */
  internet: boolean;
}

export interface SandboxJob extends CommandOptions {
  command: string;
  folders: Folders;
  network: NetworkGrant;
}

export interface Sandbox {
  /** Every workspace appears at the same path. */
  readonly hasFixedPaths: boolean;
  /** Resolves once the command, and all that it started, has ended. */
  run(job: SandboxJob): Promise<CommandResult>;
}

/** For a command that was stopped before it began. */
export const KILLED: CommandResult = { exitCode: null, timedOut: false, output: '' };
