// Prints what each query, mutation, subscription and route of the built gateway has declared. Run it with Node.
import 'reflect-metadata';
import { globSync } from 'node:fs';

const folder = new URL('../../../dist/apps/gateway/src/', import.meta.url);
const load = (file: string) => import(new URL(file, folder).href);
const { needOf } = await load('access/needs.js');
const classes = new Set<{ name: string; prototype?: object }>();
for (const file of globSync('**/*.js', { cwd: folder }).filter((name) => name !== 'main.js'))
  for (const exported of Object.values<never>(await load(file))) classes.add(exported);

const handlers = [...classes].flatMap((owner) =>
  Object.entries(Object.getOwnPropertyDescriptors(owner?.prototype ?? {})).flatMap(([method, { value }]) => {
    if (typeof value !== 'function' || method === 'constructor') return [];
    const need = needOf(owner, value);
    const needs = need?.role ?? need ?? null;
    if (Reflect.hasMetadata('method', value))
      return { name: `${owner.name}.${method}`, isRoute: true, needs };
    const root = Reflect.getMetadata('graphql:resolver_type', value);
    const name = `${root}.${Reflect.getMetadata('graphql:resolver_name', value) ?? method}`;
    return ['Query', 'Mutation', 'Subscription'].includes(root) ? { name, isRoute: false, needs } : [];
  }),
);
console.log(JSON.stringify(handlers));
