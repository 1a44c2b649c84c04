import { z } from 'zod';
import {
  OPTIONAL_TOOLS,
  ruleChainOf,
  spawnChainOf,
  worksAlone,
  type Member,
  type Mission,
  type Role,
  type Seat,
  type ToolSpec,
} from '#domain';
import { directoryTools, ungrantedTools } from './directory/index.js';
import {
  askUser,
  decideTask,
  failMission,
  finishMission,
  sleep,
  submitPlan,
  taskStatus,
} from './mission/leader-tools.js';
import type { MissionTool } from './mission/mission-tool.js';
import { abort, consult, kill, readResult, readTeamMail, sendMessage, spawn } from './mission/team-tools.js';
import { readSubmission, submitVerdict } from './mission/verifier-tools.js';
import { handOver, reportBlocked, submitWork } from './mission/worker-tools.js';
import { workspaceTools } from './workspace/index.js';

const { read_file, list_files, search_files, write_file, edit_file, run_command } = workspaceTools;
const reading = [read_file, list_files, search_files];
const delegating = [spawn, consult, abort, kill];
const working = [
  ...reading,
  write_file,
  edit_file,
  run_command,
  submitWork,
  reportBlocked,
  readResult,
  sendMessage,
  readTeamMail,
  ...delegating,
  ...directoryTools,
];

/** A role is a prompt and one of these sets. */
const TOOLSETS: Record<Role | 'solo', MissionTool[]> = {
  solo: [
    ...reading,
    write_file,
    edit_file,
    run_command,
    finishMission,
    failMission,
    askUser,
    sleep,
    ...directoryTools,
  ],
  leader: [
    ...reading,
    submitPlan,
    decideTask,
    finishMission,
    failMission,
    askUser,
    sleep,
    taskStatus,
    readResult,
    sendMessage,
    readTeamMail,
    ...delegating,
    ...directoryTools,
  ],
  worker: [...working, handOver],
  helper: working,
  verifier: [readSubmission, ...reading, run_command, submitVerdict, sendMessage],
  consultant: reading,
};

const BY_NAME = new Map(
  Object.values(TOOLSETS).flatMap((tools) => tools.map((tool) => [tool.name, tool] as const)),
);

/** Whether a thread may use it is for its profile to say. */
export const findTool = (name: string): MissionTool | undefined => BY_NAME.get(name);

/** Local servers compile these into a grammar, and choke on large ones. The arguments are checked here anyway. */
const UNSENT = ['$schema', 'minLength', 'maxLength', 'maxItems', 'maximum', 'minimum', 'pattern', 'format'];
const specs = new Map<MissionTool, ToolSpec>();

function specOf(tool: MissionTool): ToolSpec {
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

function withheldFrom({ tools, modes }: Member): { name: string }[] {
  const unlisted = OPTIONAL_TOOLS.filter((name) => tools && !tools.includes(name)).map((name) => ({ name }));
  return [...unlisted, ...(modes.work ? [] : [write_file, edit_file, run_command])];
}

/** Also leaves out what this team could not use, since every tool costs tokens in every request. */
export function toolSpecsFor(mission: Mission, seat: Seat): ToolSpec[] {
  const { sharedInbox, limits, members } = mission.spec.team;
  const role = worksAlone(mission, seat) ? 'solo' : seat.role;
  const unused = [
    ...spawnChainOf(mission, seat).flatMap(withheldFrom),
    ...ungrantedTools(ruleChainOf(mission, seat)),
    ...(sharedInbox ? [] : [readTeamMail]),
    ...(limits.maxSpawns > 0 && limits.spawnDepth > 0
      ? []
      : role === 'leader'
        ? [spawn, consult]
        : delegating),
    ...(members.filter((member) => member.role === 'worker').length > 1 ? [] : [handOver]),
  ];
  return TOOLSETS[role].filter((tool) => !unused.some(({ name }) => name === tool.name)).map(specOf);
}
