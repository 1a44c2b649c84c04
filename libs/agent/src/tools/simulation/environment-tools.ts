import { z } from 'zod';
import { CHANGE_KINDS, valueAt, type Change } from '#domain';
import { paragraphs } from '../../briefing/markdown.js';
import { missionTool, page } from '../mission/mission-tool.js';
import { ToolError } from '../tool.js';

/** A null among a call's arguments means "left out", so values travel as JSON text. Models often leave a word bare. */
function valueOf(given: string | number | boolean): Change['value'] {
  try {
    return JSON.parse(String(given)) as Change['value'];
  } catch {
    if (/^\s*[[{"]/.test(String(given)))
      throw new ToolError(`This value is not valid JSON: ${String(given).slice(0, 200)}`);
    return given;
  }
}

export const readEnvironment = missionTool({
  name: 'read_environment',
  description: 'Gives the state of the simulated environment as it is now, with its schema.',
  schema: z.object({
    path: z.string().optional().describe('Only this part, such as /stock/bolts.'),
    offset: z.int().min(0).optional(),
  }),
  evidence: 'read',
  async run({ path = '', offset }, context) {
    const { world } = await context.mission();
    if (!world) throw new ToolError('The mission has no simulated environment.');
    const value = JSON.stringify(valueAt(JSON.parse(world.state), path));
    return page(
      paragraphs(
        `Simulated, at revision ${world.revision}:`,
        value,
        path === '' && world.schema && `Its schema: ${world.schema}`,
      ),
      offset,
    );
  },
});

export const actOnEnvironment = missionTool({
  name: 'act_on_environment',
  description:
    'Changes the simulated environment: all of the changes, or none. Others act on it too, so put an `expect` before a change that rests on what you read.',
  schema: z.object({
    action: z.string().trim().min(1).max(500).describe('What you are doing, in a line.'),
    changes: z
      .array(
        z.object({
          op: z
            .enum(CHANGE_KINDS)
            .describe('add: to a number. append: to a list. expect: refuses unless the value is this.'),
          path: z.string().max(1000).describe('Such as /stock/bolts or /orders/0.'),
          value: z
            .union([z.string().max(100_000), z.number(), z.boolean()])
            .optional()
            .describe('As JSON, such as 5, "open" or {"id": 7}.'),
        }),
      )
      .min(1)
      .max(100),
  }),
  async run({ action, changes: given }, context) {
    const changes = given.map(({ op, path, value }): Change => {
      if (op === 'remove') return { op, path };
      if (value === undefined) throw new ToolError(`${path}: give a value. Write null as "null".`);
      return { op, path, value: valueOf(value) };
    });
    const { state } = await context.send({ type: 'act', action, changes });
    return `Done. The state is at revision ${state.world?.revision ?? 0}.`;
  },
});
