import { z } from 'zod';
import type { ToolSpec } from '#domain';
import type { Tool } from './tool.js';

type Described = Pick<Tool, 'name' | 'description' | 'schema'>;

/** Local servers compile these into a grammar, and choke on large ones. The arguments are checked here anyway. */
const UNSENT = ['$schema', 'minLength', 'maxLength', 'maxItems', 'maximum', 'minimum', 'pattern', 'format'];
const specs = new Map<Described, ToolSpec>();

export function specOf(tool: Described): ToolSpec {
  const spec = specs.get(tool) ?? {
    name: tool.name,
    description: tool.description,
    parameters: Object.fromEntries(
      Object.entries(
        z.toJSONSchema(tool.schema, {
          io: 'input',
          override: ({ jsonSchema }) =>
            UNSENT.forEach((keyword) => Reflect.deleteProperty(jsonSchema, keyword)),
        }),
      ).filter(([keyword]) => !UNSENT.includes(keyword)),
    ),
  };
  specs.set(tool, spec);
  return spec;
}
