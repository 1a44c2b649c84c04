import type { z } from 'zod';
import { refuse } from './refusal.js';

/** One line for each fault, each naming its place. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message))
    .join('\n');
}

export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  return result.success ? result.data : refuse('invalid', describeIssues(result.error));
}
