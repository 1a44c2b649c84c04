import path from 'node:path';
import { refuse } from '#domain';
import { clip } from '../json.js';
import { expandTilde, MCP_SETTING, readConfigFile, type Env } from './config-file.js';
import { isDisabled, readEntry, type Entry } from './entry.js';
import { Secrets } from './secrets.js';

/** All that a program gets of the stack's environment. */
const INHERITED = ['PATH', 'HOME', 'USER', 'LOGNAME', 'SHELL', 'TMPDIR', 'LANG', 'LC_ALL', 'TZ'];

export interface Program {
  command: string;
  args: string[];
  env: Env;
  cwd: string;
  /** The folder is our choice, so it is made if it is missing. */
  makeCwd: boolean;
}

export interface Address {
  url: string;
  headers: Record<string, string>;
}

export interface Server extends Pick<Entry, 'trusted' | 'tools' | 'disabledTools' | 'risks'> {
  name: string;
  file: string;
  target: Program | Address;
  redact: (text: string) => string;
}

function expandAll(table: Record<string, string>, secrets: Secrets): Record<string, string> {
  const pairs = Object.entries(table).map(([name, value]) => [name, secrets.expand(value)] as const);
  for (const [name, value] of pairs) secrets.note(name, value);
  return Object.fromEntries(pairs);
}

function programOf(entry: Entry, folder: string, env: Env, secrets: Secrets): Program {
  const located = (text: string): string => expandTilde(secrets.expand(text), env);
  const command = located(entry.command ?? '');
  const args = entry.args.map((arg) => secrets.expand(arg));
  for (const [index, arg] of args.entries())
    if (/^--[\w-]+$/.test(arg)) secrets.note(arg, args[index + 1] ?? '');
  // Many servers offer the files of their folder, and the home holds the stack's keys.
  const makeCwd = !entry.cwd && folder === path.resolve(env.MUSTERLOG_HOME ?? '/dev/null');
  return {
    command: /^\S*\//.test(command) ? path.resolve(folder, command) : command,
    args,
    env: {
      ...Object.fromEntries(INHERITED.map((name) => [name, env[name]])),
      ...expandAll(entry.env, secrets),
    },
    cwd: path.resolve(folder, makeCwd ? 'mcp' : located(entry.cwd ?? '.')),
    makeCwd,
  };
}

function addressOf(entry: Entry, secrets: Secrets): Address {
  const url = URL.parse(secrets.expand(entry.url ?? ''));
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('"url" must start with http:// or https://');
  if (url.username || url.password) throw new Error('"url" cannot hold a password. Put it in "headers"');
  const headers = expandAll(entry.headers, secrets);
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w.-]+$/.test(name) || /[^ -~]/.test(value.trim()))
      throw new Error(
        `the header "${clip(name.split(/[: ]/)[0] ?? '', 40)}" holds a character that no header can`,
      );
  }
  return { url: url.href, headers };
}

export function serverNames(env: Env): string[] {
  return [...readConfigFile(env).entries].flatMap(([name, raw]) => (isDisabled(raw) ? [] : name));
}

/** The server as the file describes it now. Throws a `Refusal`. */
export function serverNamed(name: string, env: Env): Server {
  const { file, entries } = readConfigFile(env);
  if (!file || !entries.has(name)) {
    const listed = entries.size > 0 ? `, which has: ${[...entries.keys()].join(', ')}` : '';
    const where = file ?? `a file, and set ${MCP_SETTING} to its path`;
    refuse('notFound', `There is no MCP server "${name}". Add it to ${where}${listed}.`);
  }
  const raw = entries.get(name);
  if (isDisabled(raw)) refuse('invalid', `The MCP server "${name}" is disabled in ${file}.`);
  try {
    const entry = readEntry(raw);
    const { trusted, tools, disabledTools, risks } = entry;
    const secrets = new Secrets(env);
    const target = entry.url ? addressOf(entry, secrets) : programOf(entry, path.dirname(file), env, secrets);
    return {
      name,
      file,
      target,
      trusted,
      tools,
      disabledTools,
      risks,
      redact: (text) => secrets.redact(text),
    };
  } catch (error) {
    return refuse('invalid', `The MCP server "${name}" in ${file}: ${(error as Error).message}.`);
  }
}

export function allows({ tools = ['*'], disabledTools = [] }: Server, tool: string): boolean {
  return (tools.includes('*') || tools.includes(tool)) && !disabledTools.includes(tool);
}
