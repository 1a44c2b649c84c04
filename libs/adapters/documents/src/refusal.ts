import type { DocumentError } from '#core';

/** A `DocumentError` on the parsing side, which would start more slowly if it loaded the core. */
export class Refusal extends Error {
  constructor(
    readonly code: DocumentError['code'],
    message: string,
  ) {
    super(message);
  }
}

export function damaged(detail: string): Refusal {
  return new Refusal(
    'damaged',
    `The file is damaged or incomplete (${detail}). Open it in the program that made it, and save it again.`,
  );
}

export function encrypted(): Refusal {
  return new Refusal('encrypted', 'The file is encrypted with a password. Save a copy without the password.');
}

/** Parsers work on bytes in memory, so what they throw is the file's fault, unless a module or a system call failed. */
export function asRefusal(error: unknown): unknown {
  if (error instanceof Refusal) return error;
  const { code, syscall, message } = error as Partial<NodeJS.ErrnoException>;
  if (syscall || String(code).includes('MODULE_NOT_FOUND')) return error;
  return damaged(String(message).slice(0, 200));
}
