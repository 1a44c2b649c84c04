import { z } from 'zod';
import { readYamlPatch } from '#core';
import type { DirectoryChange, DirectoryTool } from '#domain';
import type { MissionTool } from '../mission/mission-tool.js';
import { ToolError } from '../tool.js';

const RIGHTS = 'It affects later missions only, and cannot give more rights than you have.';
const optional = z.string().optional();
const fields = (description: string) =>
  optional.describe(`YAML, with only what changes; null resets. ${description}`);

function needed<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined || value === '') throw new ToolError(`This action needs "${name}".`);
  return value;
}

const patchIn = ({ set }: { set?: string }): object => readYamlPatch(needed(set, 'set'));

/** Each call is one command under the call's own id, so it is safe to repeat. */
function changeTool<Args>(
  name: DirectoryTool,
  description: string,
  schema: z.ZodType<Args>,
  changeFor: (args: Args) => DirectoryChange,
): MissionTool<Args> {
  return {
    ...{ name, description, schema, risk: 'high' },
    run: async (args, context) => `Done. Its id is "${await context.changeDirectory(changeFor(args))}".`,
  };
}

export const changeAgent = changeTool(
  'change_agent',
  `Creates, updates or deletes a stored agent. ${RIGHTS}`,
  z.object({
    action: z.enum(['create', 'update', 'delete']),
    agent: optional.describe('Its id. For create, it is made from the name if left out.'),
    set: fields(
      'name, position, instructions, face (an emoji), accent ("#rrggbb"), model, reasoning, tools, permissions, pool, modes {rag, work, deep}.',
    ),
  }),
  (args) => {
    if (args.action === 'create')
      return { type: 'createAgent', input: { id: args.agent || undefined, ...patchIn(args) } };
    const agent = needed(args.agent, 'agent');
    return args.action === 'delete'
      ? { type: 'deleteAgent', agent }
      : { type: 'updateAgent', agent, changes: patchIn(args) };
  },
);

export const changeTeam = changeTool(
  'change_team',
  `Creates, updates or deletes a stored team, or changes one of its members. ${RIGHTS}`,
  z.object({
    action: z.enum([
      'create',
      'update',
      'delete',
      'add_member',
      'update_member',
      'remove_member',
      'swap_member',
    ]),
    team: optional.describe('Its id. For create, it is made from the name if left out.'),
    agent: optional.describe("The member's agent id."),
    replacement: optional.describe('For swap_member: the agent that takes its place.'),
    set: fields(
      'A team: name, category, purpose, lead, coordination, limits, missionDefaults, and for create members: [{agent, role}]. ' +
        'A member: role (worker, verifier or leader), reportsTo, trusts, model, reasoning, modes, icon.',
    ),
  }),
  (args) => {
    const { action } = args;
    if (action === 'create')
      return { type: 'createTeam', input: { id: args.team || undefined, ...patchIn(args) } };
    const team = needed(args.team, 'team');
    if (action === 'update') return { type: 'updateTeam', team, changes: patchIn(args) };
    if (action === 'delete') return { type: 'deleteTeam', team };
    const agent = needed(args.agent, 'agent');
    switch (action) {
      case 'add_member':
        return { type: 'addMember', team, member: { ...(args.set ? patchIn(args) : {}), agent } };
      case 'update_member':
        return { type: 'updateMember', team, agent, changes: patchIn(args) };
      case 'remove_member':
        return { type: 'removeMember', team, agent };
      case 'swap_member':
        return { type: 'swapMember', team, agent, replacement: needed(args.replacement, 'replacement') };
    }
  },
);

export const changeCategory = changeTool(
  'change_category',
  'Creates, renames or deletes a category of teams. The teams of a deleted one become Uncategorized.',
  z.object({
    action: z.enum(['create', 'rename', 'delete']),
    category: optional.describe('Its id. Not for create.'),
    name: optional,
  }),
  ({ action, category, name }) => {
    if (action === 'create') return { type: 'createCategory', name: needed(name, 'name') };
    return action === 'delete'
      ? { type: 'deleteCategory', category: needed(category, 'category') }
      : { type: 'renameCategory', category: needed(category, 'category'), name: needed(name, 'name') };
  },
);
