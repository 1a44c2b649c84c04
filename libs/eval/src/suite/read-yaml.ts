import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import type { z } from 'zod';
import { describeIssues } from '#domain';
import { EvalError } from '../eval-error.js';

export async function readYaml<Output>(file: string, schema: z.ZodType<Output>): Promise<Output> {
  const bytes = await readFile(file).catch((error: unknown) => {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new EvalError(code === 'ENOENT' ? `There is no ${file}.` : `${file} cannot be read: ${message}`);
  });
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new EvalError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  let value: unknown;
  try {
    value = parse(new TextDecoder().decode(bytes), { merge: true, stringKeys: true, logLevel: 'error' });
  } catch (error) {
    throw new EvalError(`${file} is not valid YAML. ${(error as Error).message.trimEnd()}`);
  }
  if (value === null) throw new EvalError(`${file} is empty.`);
  const result = schema.safeParse(value, {
    error: ({ code, input }) =>
      code === 'invalid_type' && input === undefined ? 'it is missing' : undefined,
  });
  if (!result.success) throw new EvalError(`${file}: ${describeIssues(result.error)}`);
  return result.data;
}
