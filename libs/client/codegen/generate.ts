// Writes src/generated/ from schema.graphql and graphql/*.graphql: `node libs/client/codegen/generate.ts`.
// With --check it writes nothing, and fails if a file is out of date.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as gql from 'graphql';
import { format, resolveConfig } from 'prettier';

const lib = path.resolve(import.meta.dirname, '..');
const read = (file: string) => readFileSync(path.resolve(lib, file), 'utf8');
const schema = gql.buildSchema(read('../../schema.graphql'));
const document = gql.parse(globSync('graphql/*.graphql', { cwd: lib }).sort().map(read).join('\n'));
const faults = gql.validate(schema, document);
if (faults.length > 0) throw new Error(faults.join('\n'));

const SCALARS: Partial<Record<string, string>> = {
  Int: 'number',
  Long: 'number',
  Float: 'number',
  Boolean: 'boolean',
  JSON: 'unknown',
};
/** The declarations of each file, by name. */
const files = {
  inputs: new Map<string, string>(),
  objects: new Map<string, string>(),
  operations: new Map<string, string>(),
};

const comment = (text?: string | null) => (text ? `/** ${text.trim()} */\n` : '');

function typeOf(
  type: gql.GraphQLType,
  named: (type: gql.GraphQLNamedType) => string,
  absent = ' | null',
): string {
  const inner = gql.getNullableType(type);
  const text = gql.isListType(inner) ? `(${typeOf(inner.ofType, named)})[]` : named(gql.getNamedType(inner));
  return gql.isNonNullType(type) || text === 'unknown' ? text : text + absent;
}

function inputField(name: string, type: gql.GraphQLType): string {
  return `${name}${gql.isNonNullType(type) ? '' : '?'}: ${typeOf(type, declare, '')};`;
}

/** Names a scalar, an enum or an input, and declares it on first use. */
function declare(type: gql.GraphQLNamedType): string {
  if (gql.isScalarType(type)) return SCALARS[type.name] ?? 'string';
  const body = gql.isEnumType(type)
    ? `type ${type.name} = ${type
        .getValues()
        .map(({ name }) => `'${name}'`)
        .join(' | ')};`
    : `interface ${type.name} {\n${Object.values(gql.assertInputObjectType(type).getFields())
        .map((field) => comment(field.description) + inputField(field.name, field.type))
        .join('\n')}}`;
  files.inputs.set(type.name, `${comment(type.description)}export ${body}`);
  return type.name;
}

function shapeOf(parent: unknown, { selections }: gql.SelectionSetNode): string {
  const spreads = selections.flatMap((node) =>
    node.kind === gql.Kind.FRAGMENT_SPREAD ? node.name.value : [],
  );
  const fields = selections.flatMap((node) => {
    if (node.kind === gql.Kind.FRAGMENT_SPREAD) return [];
    const field = node.kind === gql.Kind.FIELD && gql.assertObjectType(parent).getFields()[node.name.value];
    if (!field) throw new Error(`Only fields and named fragments are supported: ${gql.print(node)}`);
    const { selectionSet, alias = node.name } = node;
    const type = typeOf(field.type, (named) =>
      selectionSet ? shapeOf(named, selectionSet) : declare(named),
    );
    const isRoot = /^(Query|Mutation|Subscription)$/.test(String(parent));
    return `${isRoot ? '' : comment(field.description)}${alias.value}: ${type};`;
  });
  return [...spreads, ...(fields.length > 0 ? [`{${fields.join('\n')}}`] : [])].join(' & ');
}

const signatures = document.definitions.flatMap((node) => {
  if (node.kind === gql.Kind.FRAGMENT_DEFINITION) {
    const type = schema.getType(node.typeCondition.name.value);
    const shape = shapeOf(type, node.selectionSet);
    files.objects.set(
      node.name.value,
      `${comment(type?.description)}export type ${node.name.value} = ${shape};`,
    );
  }
  if (node.kind !== gql.Kind.OPERATION_DEFINITION) return [];
  const variables = (node.variableDefinitions ?? []).map(({ variable, type }) =>
    inputField(variable.name.value, gql.assertType(gql.typeFromAST(schema, type))),
  );
  const given = variables.length > 0 ? `{${variables.join(' ')}}` : 'Record<string, never>';
  const data = shapeOf(schema.getRootType(node.operation), node.selectionSet);
  return `${node.name?.value ?? ''}: { variables: ${given}; data: ${data} };`;
});
const texts = Object.entries(gql.separateOperations(document)).map(
  ([name, operation]) => `${name}: '${gql.stripIgnoredCharacters(gql.print(operation))}',`,
);
files.operations.set('Operations', `export interface Operations {${signatures.join('\n')}}`);
files.operations.set(
  'DOCUMENTS',
  `export const DOCUMENTS: Record<keyof Operations, string> = {${texts.join('\n')}};`,
);

for (const [name, declarations] of Object.entries(files)) {
  const body = [...declarations.values()].join('\n\n');
  const words = new Set(body.replace(/\/\*\*[^]*?\*\/|'.*'/g, '').match(/\w+/g));
  const imports = Object.entries(files).flatMap(([other, names]) => {
    const used = other === name ? [] : [...names.keys()].filter((word) => words.has(word));
    return used.length > 0 ? `import type { ${used.sort().join(', ')} } from './${other}.js';\n` : [];
  });
  const filepath = path.join(lib, `src/generated/${name}.ts`);
  const source = `// Written by libs/client/codegen/generate.ts. Do not edit.\n${imports.join('')}\n${body}`;
  const text = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) writeFileSync(filepath, text);
  else if (read(filepath) !== text) {
    console.error(`${filepath} is out of date. Run: node libs/client/codegen/generate.ts`);
    process.exitCode = 1;
  }
}
