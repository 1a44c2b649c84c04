import { access, constants, lstat, open, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { CommandFailure, UsageError } from '../failures.js';

/** The gateway has the same limit. */
const MAX_DOCUMENT_BYTES = 100 * 1024 * 1024;
const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'is barred by its permissions',
};

/** Turns the system's error about a file that is being read into one for the person who named it. */
export function fileFault(file: string): (error: unknown) => never {
  return (error) => {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UsageError(`The file ${file} ${CAUSES[code] ?? `cannot be read: ${message}`}.`);
  };
}

export const documentName = (file: string): string => path.basename(file).normalize();

/** Refuses what can be told of knowledge files without a stack. */
export async function checkDocuments(files: string[]): Promise<void> {
  const seen = new Map<string, string>();
  for (const file of files) {
    const bad = (problem: string) => new UsageError(`The file ${file} ${problem}`);
    const stats = await stat(file).catch(fileFault(file));
    if (stats.isDirectory()) throw bad('is a folder. Name the files in it.');
    if (!stats.isFile()) throw bad('is a pipe or a device. Save its content in a file.');
    if (stats.size > MAX_DOCUMENT_BYTES) throw bad('is over 100 MB, the limit for one file. Split it.');
    await access(file, constants.R_OK).catch(fileFault(file));
    const twin = seen.get(documentName(file));
    if (twin !== undefined)
      throw bad(`has the same name as ${twin}, and would replace it. Rename one, or leave it out.`);
    seen.set(documentName(file), file);
  }
}

/** Refuses a place where `saveFile` would fail. */
export async function checkOutFile(file: string): Promise<void> {
  if (await lstat(file).catch(() => undefined))
    throw new UsageError(`${file} already exists. Name a new file.`);
  const folder = `${path.dirname(path.resolve(file))}${path.sep}`;
  if (file.endsWith(path.sep)) throw new UsageError(`${file} names a folder. Name a new file.`);
  await access(folder, constants.W_OK).catch(() => {
    throw new UsageError(`${folder} is not a folder that can be written to.`);
  });
}

export function writeFault(file: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  const full = code === 'ENOSPC' || code === 'EDQUOT';
  return full ? new CommandFailure(`${file} was not saved, because its disk is full.`) : error;
}

/** Never replaces a file, and leaves no part of one. */
export async function saveFile(file: string, content: Uint8Array): Promise<void> {
  const handle = await open(file, 'wx').catch((error: unknown) => {
    throw writeFault(file, error);
  });
  try {
    await handle.writeFile(content);
    await handle.sync();
  } catch (error) {
    await rm(file, { force: true });
    throw writeFault(file, error);
  } finally {
    await handle.close();
  }
}
