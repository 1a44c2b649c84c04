import { safeText } from '../text/safe-text.js';

const MAX_BRANCH_BYTES = 120;
const MAX_MESSAGE = 60_000;

/** The line that marks the commit of a patch, by which a second run knows it. */
export const MARK = 'Musterlog-Patch:';

/** Makes any text a name that git takes and a shell leaves alone. An ordinary name stays as it is. */
export function branchName(text: string): string {
  let short = text.slice(0, MAX_BRANCH_BYTES).replace(/[^\p{L}\p{M}\p{N}_./-]+/gu, '-');
  while (Buffer.byteLength(short) > MAX_BRANCH_BYTES) short = short.replace(/.$/u, '');
  const name = short
    .replace(/\.{2,}/g, '.')
    .split('/')
    .map((part) => part.replace(/^[.-]+|[.-]+$/g, '').replace(/\.lock$/i, '-lock'))
    .filter(Boolean)
    .join('/');
  // Git would take these for its own references, or for a commit's id.
  const isTaken = /^((\w+_)?HEAD$|(refs|heads|tags|remotes|origin)\/|[0-9a-f]{40}$)/i.test(name);
  return name && !isTaken ? name : `musterlog/${name || 'result'}`;
}

export function commitMessage(text: string, mark: string): string {
  const body = safeText(text.slice(0, MAX_MESSAGE).toWellFormed())
    .split('\n')
    .filter((line) => !line.startsWith(MARK))
    .join('\n')
    .trim();
  return `${body || "Apply a mission's result"}\n\n${mark}\n`;
}
