import {
  getOperationAST,
  GraphQLError,
  Kind,
  type ExecutionArgs,
  type DocumentNode,
  type SelectionSetNode,
} from 'graphql';
import {
  fieldExtensionsEstimator,
  getComplexity,
  simpleEstimator,
  type ComplexityEstimator,
} from 'graphql-query-complexity';
import { ApiError } from '../api-error.js';
import { DEFAULT_PAGE, MAX_PAGE } from '../schema/paging.js';

export const MAX_REQUEST_BYTES = 2 * 1024 * 1024;
export const PARSE_OPTIONS = { maxTokens: 2000 };
export const MAX_OPERATIONS_PER_SOCKET = 200;
/** What one more read of the database costs, beside the 1 of a plain field. */
const READ_COST = 100;
/** Options for a field that reads the database once, and for one that asks other services. */
export const READS = {
  complexity: ({ childComplexity }: { childComplexity: number }) => READ_COST + childComplexity,
};
export const ASKS_SERVICES = { complexity: 50 * READ_COST };
const MAX_COST = 200_000;
/** The usual introspection query needs 15. */
const MAX_DEPTH = 16;

const pageEstimator: ComplexityEstimator = ({ field, args, childComplexity }) => {
  if (!field.args.some(({ name }) => name === 'first')) return undefined;
  const size = typeof args.first === 'number' ? args.first : DEFAULT_PAGE;
  return READ_COST + Math.min(Math.max(size, 1), MAX_PAGE) * childComplexity;
};

function depthOf({ definitions }: DocumentNode): number {
  const fragments = new Map(
    definitions.flatMap((node) =>
      node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node.selectionSet]] : [],
    ),
  );
  const depths = new Map<SelectionSetNode, number>();
  const below = (set: SelectionSetNode | undefined): number => {
    if (!set) return 0;
    const depth =
      depths.get(set) ??
      Math.max(
        ...set.selections.map((node) =>
          node.kind === Kind.FRAGMENT_SPREAD
            ? below(fragments.get(node.name.value))
            : below(node.selectionSet) + (node.kind === Kind.FIELD ? 1 : 0),
        ),
      );
    depths.set(set, depth);
    return depth;
  };
  return Math.max(
    ...definitions.map((node) => (node.kind === Kind.OPERATION_DEFINITION ? below(node.selectionSet) : 0)),
  );
}

/** Why a valid operation may not run. It needs the variables, which hold page sizes, so it is no validation rule. */
export function objectionTo({
  schema,
  document: whole,
  operationName,
  variableValues,
}: ExecutionArgs): ApiError | undefined {
  const operation = getOperationAST(whole, operationName);
  const definitions = whole.definitions.filter(
    (node) => node === operation || node.kind === Kind.FRAGMENT_DEFINITION,
  );
  const document = { ...whole, definitions };
  const depth = depthOf(document);
  if (depth > MAX_DEPTH)
    return new ApiError('TOO_COMPLEX', `The query is ${depth} levels deep, and the limit is ${MAX_DEPTH}.`);
  try {
    const estimators = [pageEstimator, fieldExtensionsEstimator(), simpleEstimator()];
    const cost = getComplexity({ schema, query: document, variables: variableValues ?? {}, estimators });
    if (cost <= MAX_COST) return undefined;
    return new ApiError(
      'TOO_COMPLEX',
      `The query costs ${cost}, and the limit is ${MAX_COST}. Ask for smaller pages or fewer fields.`,
    );
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    // Only an error about the variables points at a place in the query.
    return new ApiError(error.nodes ? 'BAD_USER_INPUT' : 'TOO_COMPLEX', error.message);
  }
}
