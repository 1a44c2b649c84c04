import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { messageOf, resolveFolder } from '#programs';
import { LaunchError } from './launch-error.js';

export function homeFolder(env: NodeJS.ProcessEnv): string {
  return resolveFolder(env.MUSTERLOG_HOME?.length ? env.MUSTERLOG_HOME : '~/.musterlog');
}

export function logsFolder(home: string): string {
  return path.join(home, 'logs');
}

/** A folder that already holds other things keeps its permissions: only what Musterlog puts there is closed. */
export function prepareHome(home: string): void {
  try {
    mkdirSync(home, { recursive: true });
    if (readdirSync(home).length === 0) chmodSync(home, 0o700);
    for (const name of ['run', 'secrets', 'logs']) privateFolder(home, name);
  } catch (error) {
    throw new LaunchError('bad-setting', `Cannot use ${home} as MUSTERLOG_HOME: ${messageOf(error)}`);
  }
}

export function privateFolder(home: string, name: string): string {
  const folder = path.join(home, name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Readers see the old content or the new, never a part. */
export function writePrivately(file: string, content: string): void {
  writeFileSync(`${file}.tmp`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.tmp`, file);
}

/** A credential that is generated on first use and kept for the life of the home. */
export function secret(home: string, name: string): { file: string; value: string } {
  const file = path.join(home, 'secrets', name);
  if (!existsSync(file)) writePrivately(file, randomBytes(32).toString('hex'));
  return { file, value: readFileSync(file, 'utf8').trim() };
}
