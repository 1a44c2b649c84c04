import { Args } from '@nestjs/graphql';

function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || value instanceof Date)
    return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, field]) => field !== null)
      // A team's definition is JSON of its own format, in which null can be a value.
      .map(([name, field]) => [name, name === 'teamDefinition' ? field : withoutNulls(field)]),
  );
}

/** A field's arguments, in which an explicit null means "not given". */
export const Given = (): ParameterDecorator => Args({ transform: withoutNulls });
