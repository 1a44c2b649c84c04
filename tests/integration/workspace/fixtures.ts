import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect } from '@jest/globals';
import type { Workspace } from '#core';
import { EMPTY_SNAPSHOT, type Environment } from '#domain';
import { createWorkspaces } from '#workspace';

export const OWNER = 'mission-1';
export const OFFLINE: Environment = { allowedHosts: [] };

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'musterlog-test-')));
const instances: { close(): Promise<void> }[] = [];
afterAll(async () => {
  await Promise.all(instances.map((instance) => instance.close()));
  rmSync(scratch, { recursive: true, force: true });
});

/** A new folder that holds these files. */
export function folderWith(files: Record<string, string> = {}, mode = 0o644): string {
  const folder = mkdtempSync(path.join(scratch, 'folder-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content, { mode });
  }
  return folder;
}

export class MemoryBlobs {
  readonly stored = new Map<string, Uint8Array>();
  calls = 0;
  failing = false;

  async put(ownerId: string, content: Uint8Array) {
    this.calls++;
    if (this.failing) throw new Error('The object store is down.');
    const hash = createHash('sha256').update(content).digest('hex');
    this.stored.set(`${ownerId}/${hash}`, content);
    return hash;
  }

  async get(ownerId: string, hash: string) {
    this.calls++;
    return this.stored.get(`${ownerId}/${hash}`);
  }
}

/** Stands for one service process: it has a home of its own, and shares only the blobs. */
export function service(blobs = new MemoryBlobs(), settings: Record<string, string> = {}) {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, MUSTERLOG_HOME: folderWith(), ...settings };
  const workspaces = createWorkspaces({ blobs, env });
  instances.push(workspaces);
  const open = (snapshot = EMPTY_SNAPSHOT, environment: Partial<Environment> = {}) =>
    workspaces.open(OWNER, snapshot, { ...OFFLINE, ...environment });
  /** A child of `base` with these files written. */
  const snapshotOf = async (files: Record<string, string | Uint8Array>, base = EMPTY_SNAPSHOT) => {
    const workspace = open(base);
    for (const [name, content] of Object.entries(files)) await workspace.writeFile(name, content);
    return workspace.snapshot().finally(() => workspace.close());
  };
  return { workspaces, blobs, env, open, snapshotOf, home: env.MUSTERLOG_HOME };
}

export const run = (workspace: Workspace, command: string, options = {}) =>
  workspace.run(command, { timeoutMs: 60_000, signal: new AbortController().signal, ...options });

/** The output of a script in which every command must succeed. */
export async function sh(workspace: Workspace, script: string): Promise<string> {
  const result = await run(workspace, `set -e\n${script}`);
  expect(result).toEqual({ exitCode: 0, timedOut: false, output: result.output });
  return result.output.trim();
}

export const read = async (workspace: Workspace, name: string) =>
  Buffer.from(await workspace.readFile(name)).toString();

export const refusal = (code: string, message: string | RegExp = '') => ({
  code,
  message: expect.stringMatching(message),
});
