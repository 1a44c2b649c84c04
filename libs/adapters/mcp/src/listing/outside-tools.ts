import { refuse, type OutsideTool } from '#domain';
import { clip, fieldsOf, type Json } from '../json.js';
import { allows, type Server } from '../settings/server.js';
import { toolName } from './tool-name.js';
import { toolSchema } from './tool-schema.js';

/** OpenAI takes 128 tools in a request, and an agent has tools of its own. */
const MOST_TOOLS = 64;
/** The lowest limit among the providers. */
const LONGEST_DESCRIPTION = 1024;

/** Any server is believed when it warns. Only a trusted one is believed when it reassures. */
function classify(hints: Json, trusted = false): Pick<OutsideTool, 'risk' | 'repeatable'> {
  if (hints.destructiveHint === true) return { risk: 'critical', repeatable: false };
  if (!trusted) return { risk: 'high', repeatable: false };
  if (hints.readOnlyHint === true) return { risk: 'low', repeatable: true };
  return {
    risk: hints.destructiveHint === false ? 'medium' : 'high',
    repeatable: hints.idempotentHint === true,
  };
}

function toolOf(server: Server, remoteName: string, listed: Json): OutsideTool {
  const { risk, repeatable } = classify(fieldsOf(listed.annotations), server.trusted);
  const about = [listed.description, listed.title, remoteName].find(
    (text) => typeof text === 'string' && text.trim(),
  );
  // Servers put their settings into descriptions and defaults, and this goes into the log.
  const schema: unknown = JSON.parse(JSON.stringify(listed.inputSchema ?? {}), (_key, value: unknown) =>
    typeof value === 'string' ? server.redact(value).toWellFormed() : value,
  );
  return {
    name: toolName(server.name, remoteName),
    description: clip(server.redact(String(about).trim()), LONGEST_DESCRIPTION),
    parameters: toolSchema(schema),
    server: server.name,
    remoteName,
    risk: new Map(Object.entries(server.risks)).get(remoteName) ?? risk,
    repeatable,
  };
}

/** The tools that agents may be given, of those that the server listed. Throws a `Refusal`. */
export function outsideTools(server: Server, listed: unknown[]): OutsideTool[] {
  const offered = new Map(
    listed
      .map(fieldsOf)
      .flatMap((tool) => (typeof tool.name === 'string' && tool.name ? [[tool.name, tool]] : [])),
  );
  const subject = `The MCP server "${server.name}"`;
  const names = clip([...offered.keys()].join(', '), 2000);
  // A mistyped name would leave a tool without the restriction that was meant for it.
  const chosen = (server.tools ?? []).filter((name) => name !== '*');
  const stray = [...chosen, ...(server.disabledTools ?? []), ...Object.keys(server.risks)].find(
    (name) => !offered.has(name),
  );
  if (stray !== undefined)
    refuse('invalid', `${subject} has no tool "${stray}", which ${server.file} names. It has: ${names}.`);
  const usable = [...offered].filter(
    ([name, { execution }]) => allows(server, name) && fieldsOf(execution).taskSupport !== 'required',
  );
  if (usable.length === 0) refuse('invalid', `${subject} has no tools that can be used.`);
  if (usable.length > MOST_TOOLS) {
    refuse(
      'limit',
      `${subject} has ${usable.length} tools, and the limit is ${MOST_TOOLS}. List those that are needed under "tools" in ${server.file}. It has: ${names}.`,
    );
  }
  const tools = usable.map(([name, tool]) => toolOf(server, name, tool));
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
}
