import { existsSync } from 'node:fs';
import path from 'node:path';
import { WorkspaceError } from '#core';
import { ProcessFolder } from '../disk/process-folder.js';
import { removeFolder } from '../disk/remove-folder.js';
import type { Settings } from '../disk/run-program.js';
import { bubblewrapSandbox } from './bubblewrap-sandbox.js';
import { searchPath } from './command-environment.js';
import type { Sandbox } from './sandbox.js';
import { unsandboxed } from './unsandboxed.js';

const PROBE_MS = 30_000;

const noSandbox = (reason: string) =>
  new WorkspaceError(
    'noSandbox',
    `No command can run, because there is no working sandbox: ${reason}. ` +
      "To run commands without one, with all of this user's rights, a person can set MUSTERLOG_SANDBOX=off.",
  );

function locate(program: string, env: Settings): string {
  const file = searchPath(env)
    .map((folder) => path.join(folder, program))
    .find((candidate) => existsSync(candidate));
  if (!file) throw noSandbox(`${program} is not on PATH (\`musterlog doctor\` says how to get it)`);
  return file;
}

/** Proves the sandbox by running a command in it, with the network relay that a setup needs. */
async function probe(sandbox: Sandbox, folder: string): Promise<void> {
  const { exitCode, output } = await sandbox.run({
    command: 'true',
    folders: { files: folder, home: folder, temp: folder, scratch: folder },
    network: { allowedHosts: [], internet: true },
    timeoutMs: PROBE_MS,
    signal: new AbortController().signal,
  });
  if (exitCode !== 0) throw new Error(output.trim() || 'a trial command did not finish');
}

export async function chooseSandbox(env: Settings, disk: ProcessFolder): Promise<Sandbox> {
  if (env.MUSTERLOG_SANDBOX?.trim().toLowerCase() === 'off') return unsandboxed(env);
  if (process.platform !== 'linux') throw noSandbox(`it needs Linux, and this is ${process.platform}`);
  const bwrap = locate('bwrap', env);
  locate('socat', env);
  const [own, trial] = [await disk.make('sandbox'), await disk.make('trial')];
  const sandbox = await bubblewrapSandbox(bwrap, env, own);
  try {
    await probe(sandbox, trial);
    return sandbox;
  } catch (error) {
    await removeFolder(own);
    const cause = 'Most often the kernel, AppArmor or a container forbids user namespaces';
    throw noSandbox(`bubblewrap failed (${(error as Error).message}). ${cause}`);
  } finally {
    await removeFolder(trial);
  }
}

/** Why commands would be refused with these settings. Undefined if they run, as with the opt-in. */
export async function sandboxProblem(env: Settings): Promise<string | undefined> {
  const disk = new ProcessFolder(env);
  try {
    await chooseSandbox(env, disk);
    return undefined;
  } catch (error) {
    if (error instanceof WorkspaceError) return error.message;
    throw error;
  } finally {
    await disk.remove();
  }
}
