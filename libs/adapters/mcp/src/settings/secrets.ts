import { existsSync } from 'node:fs';
import path from 'node:path';
import { clip } from '../json.js';
import type { Env } from './config-file.js';

const SECRET_NAME = /key|token|secret|passw|auth|credential|cookie|(^|[_-])(pat|pass|pwd)$/i;
/** Hiding a shorter value would spoil ordinary text, and show what it is. */
const SHORTEST = 6;

/** Fills in one server's variables, and keeps its secrets out of whatever is shown or stored. */
export class Secrets {
  readonly #values = new Set<string>();

  constructor(private readonly env: Env) {}

  /** Takes `${NAME}`, `${NAME:-default}`, and the editors' `${env:NAME}` and `${userHome}`. */
  expand(text: string): string {
    const expanded = text.replace(/\$\{([^}]*)\}/g, (_whole, inner: string) => {
      const [, name, fallback] = /^(?:env:)?([A-Za-z_]\w*)(?::-(.*))?$/.exec(inner) ?? [];
      if (!name || name.startsWith('workspace'))
        throw new Error(`only an editor can fill in \${${clip(inner, 40)}}. Write \${NAME} for a variable`);
      const value = this.env[name === 'userHome' ? 'HOME' : name];
      if (!value) {
        if (fallback !== undefined) return fallback;
        throw new Error(`the variable ${name} is not set. Set it, and restart the stack`);
      }
      // A key in base64 can start with a slash too.
      const isPath = path.isAbsolute(value) && existsSync(value);
      if (SECRET_NAME.test(name) || !isPath) this.#add(value);
      return value;
    });
    this.#add(/:\/\/[^/:@]*:([^/@]+)@/.exec(expanded)?.[1] ?? '');
    for (const [, name = '', value = ''] of expanded.matchAll(/(?:^|[?&])([\w-]+)=([^&]+)/g))
      this.note(name, value);
    return expanded;
  }

  /** For a value that is written in the file itself, and whose name gives it away. */
  note(name: string, value: string): void {
    if (SECRET_NAME.test(name)) this.#add(value.replace(/^(Bearer|Basic|Token) +/i, ''));
  }

  redact(text: string): string {
    return [...this.#values]
      .sort((a, b) => b.length - a.length)
      .reduce((rest, value) => rest.replaceAll(value, '[secret]'), text);
  }

  #add(given: string): void {
    const value = given.trim().toWellFormed();
    if (value.length < SHORTEST) return;
    for (const form of [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])
      this.#values.add(form);
  }
}
