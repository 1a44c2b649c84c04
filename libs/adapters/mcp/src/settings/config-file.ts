import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import path from 'node:path';
import type * as Jsonc from 'jsonc-parser';
import { refuse } from '#domain';
import { clip, isJson } from '../json.js';

export type Env = Record<string, string | undefined>;

export const MCP_SETTING = 'MUSTERLOG_MCP_CONFIG';
const LARGEST_FILE = 1024 * 1024;
const EXAMPLE = '{"mcpServers": {"NAME": {"command": "PROGRAM", "args": []}}}';

export interface ConfigFile {
  /** Undefined where there is neither the setting nor a home. */
  file: string | undefined;
  /** Each is checked when it is used, so that a fault in one does not stop the others. */
  entries: Map<string, unknown>;
}

export function expandTilde(text: string, env: Env): string {
  return text.replace(/^~(?=\/|$)/, () => env.HOME ?? homedir());
}

function readText(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > LARGEST_FILE) throw new Error('it is larger than 1 MiB');
  const text = new TextDecoder().decode(readFileSync(file));
  if (/[\0\uFFFD]/.test(text)) throw new Error('it is not UTF-8 text. Save it as UTF-8');
  return text.replace(/\r\n?/g, '\n');
}

/** No message quotes the text, which may hold a key. */
function parse(text: string): unknown {
  const jsonc = createRequire(import.meta.url)('jsonc-parser') as typeof Jsonc;
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const open: Set<string>[] = [];
  jsonc.visit(
    text,
    {
      onObjectBegin: () => void open.push(new Set()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(key, _offset, _length, line) {
        if (open.at(-1)?.has(key)) throw new Error(`line ${line + 1} repeats the key "${clip(key, 60)}"`);
        open.at(-1)?.add(key);
      },
      onError(code, offset, length, line, column) {
        const found = text.slice(offset, offset + length);
        const words = jsonc.printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        const [, cause = words.toLowerCase()] = CAUSES.find(([pattern]) => pattern.test(found)) ?? [];
        throw new Error(`it is not valid JSON at line ${line + 1}, column ${column + 1}: ${cause}`);
      },
    },
    options,
  );
  return jsonc.parse(text, [], options);
}

const CAUSES: [RegExp, string][] = [
  [/^['‘’“”„]/, 'write straight double quotes (")'],
  [/^[^\S \t\n]/, 'there is an unusual kind of space here'],
  [/^`/, 'remove the code fence'],
  [/^#/, 'a comment starts with //'],
  [/^".*\\[^"\\/bfnrtu]/, 'write a backslash twice'],
];

function entriesOf(document: unknown): Map<string, unknown> {
  if (document === undefined) return new Map();
  const lists = isJson(document) ? [document.mcpServers, document.servers].filter(Boolean) : [];
  if (lists.length > 1) throw new Error('it has both "mcpServers" and "servers". Keep one');
  if (isJson(document) && Object.keys(document).length === 0) return new Map();
  if (!isJson(lists[0])) throw new Error(`it must list servers by name under "mcpServers", as in ${EXAMPLE}`);
  return new Map(Object.entries(lists[0]));
}

/** The file is small and seldom needed, so it is read at every use, and a change counts at once. */
export function readConfigFile(env: Env): ConfigFile {
  const named = env[MCP_SETTING]?.trim();
  const usual = env.MUSTERLOG_HOME ? path.resolve(env.MUSTERLOG_HOME, 'mcp.json') : undefined;
  const file = named ? path.resolve(expandTilde(named, env)) : usual;
  if (named?.startsWith('{')) refuse('invalid', `${MCP_SETTING} must be the path of a file, not JSON.`);
  try {
    return { file, entries: file ? entriesOf(parse(readText(file))) : new Map<string, unknown>() };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' && !named) return { file, entries: new Map() };
    const cause = code === 'ENOENT' ? 'there is no such file' : message;
    return refuse('invalid', `Cannot read ${file ?? ''}${named ? ` (${MCP_SETTING})` : ''}: ${cause}.`);
  }
}
