import { parse } from 'yaml';
import { PublishingError } from '#core';

/**
 * YAML or JSON, with names in lower case. Every value is read as text, so that a label such as 007, 1.10 or
 * "no" stays as it was typed.
 */
export function parseSettings(text: string, what: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = parse(text, { schema: 'failsafe', logLevel: 'error' }) ?? {};
  } catch (error) {
    const [cause = ''] = (error as Error).message.split(/:?\n/);
    throw new PublishingError(
      `${what} is not valid YAML: ${cause}. Put quotes around text that holds a colon or a bracket.`,
    );
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new PublishingError(`${what} must hold lines of the form "name: value".`);
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, held]) => [
      name.toLowerCase(),
      typeof held === 'string' ? printable(held) : held,
    ]),
  );
}

/** Without the control characters that XML cannot hold. */
export const printable = (text: string): string =>
  text.toWellFormed().replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, '');

export const oneLine = (text: string): string =>
  printable(text)
    .replace(/\s*\n\s*/g, ' ')
    .trim();
