import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema-types';

/** Types a document from schema.graphql. The build writes `schema-types.d.ts`, which is not committed. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { DateTime: string; Long: number; JSON: unknown };
}>();

export type Scalar<Name extends Parameters<typeof graphql.scalar>[0]> = ReturnType<
  typeof graphql.scalar<Name>
>;
export type { FragmentOf, ResultOf, VariablesOf } from 'gql.tada';
