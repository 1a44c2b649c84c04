import { hash } from 'node:crypto';

const LONGEST = { name: 64, server: 32 };

/** What had to be changed ends in a hash of the original, so that two names never become one. */
function fitted(original: string, safe: string, room: number): string {
  if (safe === original && safe.length <= room) return safe;
  return `${safe.slice(0, room - 9).replace(/_$/, '')}-${hash('sha256', original).slice(0, 8)}`;
}

/**
 * `mcp__SERVER__TOOL`, in the form that every provider takes. The server's part is the same for all its tools, and
 * holds no `__`, so that a rule for `mcp__SERVER__*` covers exactly that server.
 */
export function toolName(server: string, tool: string): string {
  const safeServer = server.replace(/[^A-Za-z0-9-]+/g, '_').replace(/^_|_$/g, '');
  const prefix = `mcp__${fitted(server, safeServer, LONGEST.server)}__`;
  return prefix + fitted(tool, tool.replace(/[^\w-]/g, '_'), LONGEST.name - prefix.length);
}
