import {
  hasToolkit,
  memberOf,
  OPTIONAL_TOOLS,
  producersFor,
  ruleChainOf,
  spawnChainOf,
  worksAlone,
  type Member,
  type Mission,
  type OutsideTool,
  type Role,
  type Seat,
  type Toolkit,
  type ToolSpec,
  isIsolated,
  stageOf,
  isRemote,
} from '#domain';
import { directoryTools, ungrantedTools } from './directory/index.js';
import { documentTools } from './documents/index.js';
import { readKnowledge, searchKnowledge } from './memory/knowledge-tools.js';
import { remember } from './memory/remember.js';
import { loadSkill, proposeSkill, reviewSkill } from './memory/skill-tools.js';
import { readWhiteboard, writeWhiteboard } from './memory/whiteboard-tools.js';
import {
  askUser,
  chooseApproach,
  decideTask,
  failMission,
  finishMission,
  sleep,
  submitPlan,
  taskStatus,
  readProtocol,
} from './mission/leader-tools.js';
import type { MissionTool } from './mission/mission-tool.js';
import {
  abort,
  consult,
  kill,
  readLog,
  readResult,
  readTeamMail,
  sendMessage,
  spawn,
} from './mission/team-tools.js';
import { readSubmission, submitVerdict } from './mission/verifier-tools.js';
import { handOver, reportBlocked, submitWork } from './mission/worker-tools.js';
import { researchTools } from './research/index.js';
import { workspaceTools } from './workspace/index.js';
import { actOnEnvironment, readEnvironment } from './simulation/environment-tools.js';
import { interviewPersona, surveyPopulation } from './simulation/population-tools.js';
import { specOf } from './tool-spec.js';
import { remoteTools } from '../remote/remote-tools.js';

const { read_file, list_files, search_files, write_file, edit_file, run_command } = workspaceTools;
const reading = [
  read_file,
  list_files,
  search_files,
  searchKnowledge,
  readKnowledge,
  loadSkill,
  readEnvironment,
];
const polling = [surveyPopulation, interviewPersona];
const learning = [remember, proposeSkill];
const whiteboard = [readWhiteboard, writeWhiteboard];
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
  ...whiteboard,
  actOnEnvironment,
  ...learning,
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
    actOnEnvironment,
    ...polling,
    ...learning,
    ...directoryTools,
  ],
  leader: [
    ...reading,
    readProtocol,
    submitPlan,
    decideTask,
    chooseApproach,
    ...polling,
    finishMission,
    failMission,
    askUser,
    sleep,
    taskStatus,
    readResult,
    sendMessage,
    readTeamMail,
    ...whiteboard,
    actOnEnvironment,
    ...learning,
    ...delegating,
    ...directoryTools,
  ],
  worker: [...working, ...polling, handOver],
  helper: working,
  verifier: [readSubmission, ...reading, run_command, readResult, submitVerdict, reviewSkill, sendMessage],
  consultant: reading,
};

const outside = (tool: MissionTool): MissionTool => ({ ...tool, readsOutside: true });
const { web_search, ...sourceTools } = researchTools;

const TOOLKITS: Record<Toolkit, MissionTool[]> = {
  repository: [readLog],
  search: [outside(web_search)],
  sources: Object.values(sourceTools).map(outside),
  documents: Object.values(documentTools),
};

const BY_NAME = new Map(
  [...Object.values(TOOLSETS), ...Object.values(TOOLKITS), remoteTools].flatMap((tools) =>
    tools.map((tool) => [tool.name, tool] as const),
  ),
);

/** Whether a thread may use it is for its profile to say. */
export const findTool = (name: string): MissionTool | undefined => BY_NAME.get(name);

function withheldFrom({ tools, modes }: Member): { name: string }[] {
  const unlisted = OPTIONAL_TOOLS.filter((name) => tools && !tools.includes(name)).map((name) => ({ name }));
  return [
    ...unlisted,
    ...(modes.work ? [] : [write_file, edit_file, run_command]),
    ...(modes.rag ? [] : [searchKnowledge, readKnowledge, ...learning]),
  ];
}

/** Those that the agent and every agent above it have. Only an agent that produces files gets the ones that write. */
function toolkitsFor(mission: Mission, seat: Seat): MissionTool[] {
  const chain = spawnChainOf(mission, seat);
  const produces = seat.role === 'worker' || seat.role === 'helper' || worksAlone(mission, seat);
  const writes = produces && chain.every(({ modes }) => modes.work);
  const own = (chain[0]?.toolkits ?? [])
    .filter((toolkit) => chain.every((member) => hasToolkit(member, toolkit)))
    .filter((toolkit) => toolkit !== 'search' || mission.spec.searchProblem === undefined)
    .flatMap((toolkit) => TOOLKITS[toolkit]);
  // A Verifier can always open what it judges.
  const lent = (seat.role === 'verifier' ? producersFor(mission, seat) : [])
    .flatMap((agent) => memberOf(mission, agent).toolkits ?? [])
    .flatMap((toolkit) => TOOLKITS[toolkit])
    .filter(({ risk, evidence }) => risk === 'low' && evidence);
  return [...new Set([...own, ...lent])].filter((tool) => writes || !tool.changesWorkspace);
}

export function outsideToolsFor(mission: Mission, seat: Seat): OutsideTool[] {
  const chain = spawnChainOf(mission, seat);
  const given = (mission.spec.outsideTools ?? []).filter(({ server }) =>
    chain.every(({ mcpServers }) => mcpServers?.includes(server)),
  );
  // A consultant only reads.
  return seat.role === 'consultant' ? given.filter(({ risk }) => risk === 'low') : given;
}

/** Also leaves out what this team could not use, since every tool costs tokens in every request. */
export function toolSpecsFor(mission: Mission, seat: Seat): ToolSpec[] {
  if (isRemote(memberOf(mission, seat.agent).model))
    return [...remoteTools, ...(seat.role === 'consultant' ? [] : [submitWork, reportBlocked])].map(specOf);
  const { sharedInbox, teamCommunication, limits, members } = mission.spec.team;
  const role = worksAlone(mission, seat) ? 'solo' : seat.role;
  const unused = [
    ...spawnChainOf(mission, seat).flatMap(withheldFrom),
    ...ungrantedTools(ruleChainOf(mission, seat)),
    ...(sharedInbox ? [] : [readTeamMail]),
    ...(isIsolated(mission, seat.task) || stageOf(mission, seat.task)?.picks
      ? [writeWhiteboard, readTeamMail]
      : []),
    ...(seat.role === 'verifier' && !stageOf(mission, seat.task) ? [readResult] : []),
    ...(mission.world ? [] : [readEnvironment, actOnEnvironment]),
    ...(mission.spec.population ? [] : polling),
    ...(teamCommunication ? [] : whiteboard),
    ...(memberOf(mission, seat.agent).skills?.length ? [] : [loadSkill]),
    ...(seat.task === undefined ? [] : [reviewSkill]),
    ...(limits.maxSpawns > 0 && limits.spawnDepth > 0
      ? []
      : role === 'leader'
        ? [spawn, consult]
        : delegating),
    ...(members.filter((member) => member.role === 'worker').length > 1 ? [] : [handOver]),
  ];
  const own = TOOLSETS[role].filter((tool) => !unused.some(({ name }) => name === tool.name));
  return [
    ...[...own, ...toolkitsFor(mission, seat)].map(specOf),
    ...outsideToolsFor(mission, seat).map(({ name, description, parameters }) => ({
      name,
      description,
      parameters,
    })),
  ];
}
