import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { UsageError } from '../failures.js';
import { fileFault } from './files.js';

const MAX_BYTES = 2 * 1024 * 1024;

/** `name` begins a sentence about it. */
export async function readText(stream: AsyncIterable<Buffer>, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    if ((length += chunk.length) > MAX_BYTES) throw new UsageError(`${name} is over 2 MiB.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return new TextDecoder().decode(bytes);
}

export function readTextFile(file: string): Promise<string> {
  return readText(createReadStream(file), `The file ${file}`).catch((error: unknown) => {
    if (error instanceof UsageError) throw error;
    return fileFault(file)(error);
  });
}
