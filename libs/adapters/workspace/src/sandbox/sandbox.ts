import type { IncomingMessage, ServerResponse } from 'node:http';
import type { CommandOptions, CommandResult } from '#core';
import type { Settings } from '../disk/run-program.js';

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

/** A server outside the sandbox, which one command finds on its loopback. */
export interface Relay {
  /** Called before the command starts, with the URL that leads here. Gives settings for the command. */
  announce(url: string): Promise<Settings>;
  answer(request: IncomingMessage, response: ServerResponse): void;
}

/** Trees that show through a command's folders. What it changes in them is written to its own folders. */
export type Layers = Partial<Record<'files' | 'home', string>>;

export interface SandboxJob extends CommandOptions {
  command: string;
  folders: Folders;
  network: NetworkGrant;
  /** Needs a grant of some network. */
  relay?: Relay;
  /** Only for a sandbox that `canLayer`. */
  layers?: Layers;
}

export interface Sandbox {
  /** Every workspace appears at the same path. */
  readonly hasFixedPaths: boolean;
  /** Whether bubblewrap, the kernel and the file system allow overlays. */
  canLayer(): Promise<boolean>;
  /** Resolves once the command, and all that it started, has ended. */
  run(job: SandboxJob): Promise<CommandResult>;
}

/** For a command that was stopped before it began. */
export const KILLED: CommandResult = { exitCode: null, timedOut: false, output: '' };
