import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UsageError } from '../failures.js';
import { fileFault } from './files.js';

const MAX_BYTES = 2 * 1024 * 1024;

export async function readTextFile(file: string): Promise<string> {
  const bad = (problem: string) => new UsageError(`The file ${file} ${problem}`);
  const bytes = await buffer(createReadStream(file, { end: MAX_BYTES })).catch(fileFault(file));
  if (bytes.length > MAX_BYTES) throw bad('is over 2 MiB.');
  if (!isUtf8(bytes) || bytes.includes(0)) throw bad('is not UTF-8 text. Save it as UTF-8.');

  return new TextDecoder().decode(bytes);
}
