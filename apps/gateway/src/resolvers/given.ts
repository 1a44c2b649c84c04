import { Args } from '@nestjs/graphql';

/** JSON in which null can be a value. */
const OWN_FORMATS = ['teamDefinition', 'environment', 'state', 'schema'];

function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || value instanceof Date)
    return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, field]) => field !== null)
      .map(([name, field]) => [name, OWN_FORMATS.includes(name) ? field : withoutNulls(field)]),
  );
}

/** A field's arguments, in which an explicit null means "not given". */
export const Given = (): ParameterDecorator => Args({ transform: withoutNulls });
