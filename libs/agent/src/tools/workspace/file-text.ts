import { z } from 'zod';
import { MAX_TOOL_OUTPUT } from '../tool.js';

/** Leaves room under the cap for a closing note and the evidence line. */
const PAGE_CHARACTERS = MAX_TOOL_OUTPUT - 2000;

export const filePath = z.string().min(1).describe("The file's path, relative to the workspace's root.");

export const globPattern = z
  .string()
  .max(1000)
  .optional()
  .describe('Only files that match, such as "*.ts" (at any depth) or "src/**/*.{js,json}".');

/** As git judges it. */
export const isBinary = (bytes: Uint8Array) => bytes.subarray(0, 8000).includes(0);

export const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** As many of the first lines as fit in one result. */
export function firstPage(lines: Iterable<string>): string[] {
  const page: string[] = [];
  let length = 0;
  for (const line of lines) {
    if ((length += line.length + 1) > PAGE_CHARACTERS) break;
    page.push(line);
  }
  return page;
}
