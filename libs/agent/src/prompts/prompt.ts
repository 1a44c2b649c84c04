import { readFileSync } from 'node:fs';
import type { Role } from '#domain';

const loaded = new Map<string, string>();

export function prompt(name: Role | 'solo' | 'conduct' | 'summary' | 'persona' | 'desk'): string {
  const text = loaded.get(name) ?? readFileSync(new URL(`./${name}.md`, import.meta.url), 'utf8').trim();
  loaded.set(name, text);
  return text;
}
