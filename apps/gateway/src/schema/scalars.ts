import { GraphQLError, GraphQLScalarType } from 'graphql';

function whole(value: unknown): number {
  if (typeof value === 'number' && Number.isSafeInteger(value)) return value;
  throw new GraphQLError('A Long is a whole number below 2^53.');
}

export const Long = new GraphQLScalarType({
  name: 'Long',
  description: 'A whole number that may pass 32 bits, written as a JSON number.',
  serialize: whole,
  parseValue: whole,
});

export const Json = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value.' });
