// Writes operations from the served schema, so that a new field is tested without being named.
import { randomUUID } from 'node:crypto';
import * as gql from 'graphql';
import type { Holder } from './house.js';

type Field = gql.GraphQLField<unknown, unknown>;
type Values = Record<string, string>;

const SAMPLES: Values = {
  Int: '1',
  Long: '1',
  Float: '1',
  Boolean: 'true',
  DateTime: '"2030-01-01T00:00:00Z"',
};

export const schemaOf = async (api: Holder) =>
  gql.buildClientSchema(await api.ask(gql.getIntrospectionQuery()));

function literal(name: string, type: gql.GraphQLInputType, values: Values): string {
  const inner = gql.getNullableType(type);
  if (gql.isListType(inner)) return `[${literal(name, inner.ofType, values)}]`;
  if (gql.isEnumType(inner))
    return inner.getValues().find((one) => one.name === values[name])?.name ?? inner.getValues()[0]!.name;
  if (gql.isInputObjectType(inner)) return `{ ${inputs(Object.values(inner.getFields()), values)} }`;
  return (
    SAMPLES[inner.name] ?? JSON.stringify(name === 'idempotencyKey' ? randomUUID() : (values[name] ?? 'x'))
  );
}

/** Those that are required, and those for which there is a value. */
function inputs(all: readonly { name: string; type: gql.GraphQLInputType }[], values: Values) {
  return all
    .filter(({ name, type }) => gql.isNonNullType(type) || name in values)
    .map(({ name, type }) => `${name}: ${literal(name, type, values)}`)
    .join(' ');
}

function call({ name, args }: Field, values: Values) {
  const given = inputs(args, values);
  return given ? `${name}(${given})` : name;
}

const fieldsOf = ({ type }: Field): Field[] => {
  const named = gql.getNamedType(type);
  return gql.isObjectType(named) ? Object.values(named.getFields()) : [];
};
const isLeaf = ({ type }: Field) => gql.isLeafType(gql.getNamedType(type));

/** The field with nothing below it but its type's name. */
export const bare = (field: Field, values: Values) =>
  call(field, values) + (isLeaf(field) ? '' : ' { __typename }');

/** One selection for each object that can be reached from the field, with all of that object's plain fields. */
export function selections(field: Field, values: Values, seen = new Set<string>()): string[] {
  if (isLeaf(field)) return [call(field, values)];
  const { name } = gql.getNamedType(field.type);
  if (seen.has(name)) return [];
  seen.add(name);
  const below = fieldsOf(field);
  const plain = ['__typename', ...below.filter(isLeaf).map((leaf) => call(leaf, {}))].join(' ');
  const deeper = below.filter((one) => !isLeaf(one)).flatMap((one) => selections(one, { by: 'team' }, seen));
  return [plain, ...deeper].map((inner) => `${call(field, values)} { ${inner} }`);
}

/** Whether an argument of that name is there, directly or in an input. */
export const takes = ({ args }: Field, name: string) =>
  args.some((arg) => {
    const type = gql.getNamedType(arg.type);
    return arg.name === name || (gql.isInputObjectType(type) && name in type.getFields());
  });
