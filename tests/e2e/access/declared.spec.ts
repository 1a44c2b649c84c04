import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { execaNode } from 'execa';
import { buildSchema } from 'graphql';
import { ROOT } from '#programs';

let handlers: { name: string; isRoute: boolean; needs: string | null }[];

beforeAll(async () => {
  const { stdout } = await execaNode(path.join(ROOT, 'tests/e2e/access/list-needs.ts'), { nodeOptions: [] });
  handlers = JSON.parse(stdout);
});

test('every query, mutation, subscription and route says what it needs', () => {
  const schema = buildSchema(readFileSync(path.join(ROOT, 'schema.graphql'), 'utf8'));
  const served = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()].flatMap(
    (type) => Object.keys(type!.getFields()).map((field) => `${type!.name}.${field}`),
  );
  const found = handlers.map(({ name }) => name);
  expect(served.filter((name) => !found.includes(name))).toEqual([]);
  expect(found).toContain('FilesController.download');
  expect(handlers.filter(({ needs }) => needs === null).map(({ name }) => name)).toEqual([]);
});

test('only routes are open to strangers', () => {
  expect(handlers.filter(({ needs, isRoute }) => needs === 'open' && !isRoute)).toEqual([]);
});
