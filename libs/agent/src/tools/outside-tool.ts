import { z } from 'zod';
import type { Thread } from '#domain';
import { untrusted } from '../briefing/markdown.js';
import type { MissionTool } from './mission/mission-tool.js';
import { MAX_TOOL_OUTPUT, ToolError } from './tool.js';

/** Cut before it is marked, so that the mark's end is never lost. */
function marked(output: string): string {
  const room = MAX_TOOL_OUTPUT - 1000;
  const cut =
    output.length > room ? `\n[${output.length - room} more characters were cut. Ask for less.]` : '';
  return untrusted(output.slice(0, room)) + cut;
}

/** One of the thread's MCP tools, as a tool like any other. Its server checks the arguments. */
export function outsideTool(
  { profile }: Thread,
  name: string,
): MissionTool<Record<string, unknown>> | undefined {
  const found = profile.outsideTools?.find((tool) => tool.name === name);
  const spec = profile.tools.find((tool) => tool.name === name);
  if (!found || !spec) return undefined;
  return {
    ...{ name, description: spec.description, risk: found.risk, unsafeToRepeat: !found.repeatable },
    schema: z.record(z.string(), z.unknown()),
    evidence: found.risk === 'low' ? 'read' : 'executed',
    readsOutside: true,
    async run(args, { outsideTools, missionId: scope, signal }) {
      const { output, isError } = await outsideTools.call({ ...spec, ...found }, args, { scope, signal });
      if (isError) throw new ToolError(marked(output));
      return marked(output);
    },
  };
}
