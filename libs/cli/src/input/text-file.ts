import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UsageError } from '../failures.js';

const MAX_BYTES = 2 * 1024 * 1024;
const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'is barred by its permissions',
};

export async function readTextFile(file: string): Promise<string> {
  const bad = (problem: string) => new UsageError(`The file ${file} ${problem}`);
  const bytes = await buffer(createReadStream(file, { end: MAX_BYTES })).catch((error: unknown) => {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw bad(`${CAUSES[code] ?? `cannot be read: ${message}`}.`);
  });
  if (bytes.length > MAX_BYTES) throw bad('is over 2 MiB.');
  if (!isUtf8(bytes) || bytes.includes(0)) throw bad('is not UTF-8 text. Save it as UTF-8.');

  return new TextDecoder().decode(bytes);
}
