import { found } from './errors.js';
import { allPages, type Page } from './transport.js';

/** One of a mission's lists, which its query calls `page`. */
export function pagesOf<Node>(
  id: string,
  load: (after: string | undefined) => Promise<{ mission: { page: Page<Node> } | null }>,
  start?: string,
): AsyncIterable<Node> {
  return allPages(async (after) => found((await load(after)).mission, 'mission', id).page, start);
}
