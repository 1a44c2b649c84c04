import { decode } from './decode.js';
import type { Source } from './source.js';

/** Without the spaces at the ends of lines, which differ from editor to editor. */
export async function linesOf(source: Source): Promise<string[]> {
  return (await decode(source)).split('\n').map((line) => line.trimEnd());
}

export async function read(source: Source): Promise<void> {
  source.writer.text((await linesOf(source)).join('\n'), { line: 1 });
}
