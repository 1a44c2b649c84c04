import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { buildSchema, parse, validate } from 'graphql';

const sources = path.resolve(import.meta.dirname, '..');

// To the type checker an unknown field is merely `unknown`, and an unknown argument is nothing at all.
test('every document of the console is valid against the schema, and has a name of its own', () => {
  const schema = buildSchema(readFileSync(path.join(sources, '../../../schema.graphql'), 'utf8'));
  const documents = globSync('**/*.{ts,tsx}', { cwd: sources, exclude: ['**/*.spec.ts'] })
    .map((file) => readFileSync(path.join(sources, file), 'utf8'))
    .flatMap((text) => [...text.matchAll(/\bgraphql\(\s*`([^`]+)`/g)].map(([, document]) => document));
  expect(documents.length).toBeGreaterThan(5);
  expect(validate(schema, parse(documents.join('\n'))).map(({ message }) => message)).toEqual([]);
});
