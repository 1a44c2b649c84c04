import {
  DIRECTORY,
  EMPTY_DIRECTORY,
  EMPTY_SNAPSHOT,
  hasToolkit,
  mintId,
  missionRef,
  Refusal,
  refuse,
  scheduleRef,
  specIn,
  type Actor,
  type Directory,
  type MissionRequest,
  type MissionSpec,
  protocolNamed,
  PROTOCOLS,
} from '#domain';
import type { Aggregates } from './aggregates.js';
import { surveyRepository } from './coding/index.js';
import type { Models } from './ports/models.js';
import type { OutsideTools } from './ports/outside-tools.js';
import type { Workspaces } from './ports/workspaces.js';
import type { Web } from './research/index.js';

/** With the built-in ones, this stays under the 128 that OpenAI takes. */
const MOST_OUTSIDE_TOOLS = 90;

export interface StartDependencies {
  aggregates: Aggregates;
  models: Models;
  web: Pick<Web, 'searchProblem'>;
  outsideTools: OutsideTools;
}

export async function loadDirectory({ directory }: Aggregates): Promise<Directory> {
  return (await directory.load(DIRECTORY)) ?? EMPTY_DIRECTORY;
}

async function withProtocols(spec: MissionSpec, { protocols }: Aggregates): Promise<MissionSpec> {
  const own = [...((await protocols.load(PROTOCOLS))?.protocols.values() ?? [])];
  return own.length > 0 ? { ...spec, protocols: own } : spec;
}

/** Adds what the team can reach outside. Throws a `Refusal` for an MCP server that does not answer. */
async function equipped(spec: MissionSpec, { web, outsideTools }: StartDependencies): Promise<MissionSpec> {
  const { members } = spec.team;
  const servers = new Set(members.flatMap(({ mcpServers = [] }) => mcpServers));
  const tools = (await Promise.all([...servers].map((server) => outsideTools.list(server)))).flat();
  const crowded = members.find(
    ({ mcpServers = [] }) =>
      tools.filter(({ server }) => mcpServers.includes(server)).length > MOST_OUTSIDE_TOOLS,
  );
  if (crowded)
    refuse(
      'limit',
      `${crowded.id} would have over ${MOST_OUTSIDE_TOOLS} MCP tools. List those that it needs under "tools" in the servers' settings.`,
    );
  const searches = members.some((member) => hasToolkit(member, 'search'));
  return {
    ...spec,
    outsideTools: tools.length > 0 ? tools : undefined,
    searchProblem: searches ? web.searchProblem() : undefined,
  };
}

/** A team whose everyday work is to search cannot start without it. In another, only those members sit out. */
function searchNeeded({ team, searchProblem }: MissionSpec): string | undefined {
  const worker = team.members.find(({ id }) => id === (team.runtime ? team.defaultWorker : team.lead));
  return worker && hasToolkit(worker, 'search') ? searchProblem : undefined;
}

/** Adds the survey of the files, for a team that works on repositories. */
export async function surveyed(
  spec: MissionSpec,
  mission: string,
  workspaces: Workspaces,
  unsandboxed: boolean,
): Promise<MissionSpec> {
  if (
    spec.snapshot === EMPTY_SNAPSHOT ||
    !spec.team.members.some((member) => hasToolkit(member, 'repository'))
  )
    return spec;
  return {
    ...spec,
    survey: await surveyRepository(workspaces, mission, spec.snapshot),
    unsandboxed: unsandboxed || undefined,
  };
}

/** Fills in the defaults. Throws a `Refusal` for bad input, and for a model that cannot be called. */
export async function usableSpec(
  request: MissionRequest,
  dependencies: StartDependencies,
): Promise<MissionSpec> {
  const { aggregates, models } = dependencies;
  const spec = specIn(await loadDirectory(aggregates), request, models.defaultModel(), Date.now());
  const problem = spec.team.members
    .map(({ model }) => models.problemWith(model))
    .find((found) => found !== undefined);
  if (problem !== undefined) refuse('invalid', problem);
  const whole = await equipped(await withProtocols(spec, aggregates), dependencies);
  if (whole.protocol !== undefined) protocolNamed(whole.protocol, whole.protocols);
  const missing = searchNeeded(whole);
  return missing === undefined ? whole : refuse('invalid', missing);
}

/**
 * One firing of a schedule. Nobody is there to read a refusal, so a model that cannot be called is not
 * checked for: the mission starts, and fails with that reason where its owner will see it.
 */
export async function startScheduled(
  id: string,
  key: string,
  dependencies: StartDependencies,
): Promise<string | null> {
  const { aggregates, models } = dependencies;
  const schedule = await aggregates.schedules.load(scheduleRef(id));
  if (!schedule || schedule.deleted) return null;
  const actor: Actor = { kind: 'schedule', id, onBehalfOf: schedule.createdBy };
  const ref = missionRef(mintId('m', actor, key));
  const directory = await loadDirectory(aggregates);
  let spec: MissionSpec;
  try {
    spec = specIn(directory, schedule.mission, models.defaultModel() ?? 'unset', Date.now());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Its team has been deleted, which the schedule shows as its problem. An earlier try may have started it.
    return (await aggregates.missions.load(ref)) ? ref.id : null;
  }
  spec = await withProtocols(spec, aggregates);
  // A server that is down now must not make the firing vanish. The Leader is told, and tells the user.
  const whole = await equipped(spec, dependencies).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return { ...spec, searchProblem: dependencies.web.searchProblem(), outsideProblem: error.message };
  });
  const started = await aggregates.missions.execute(ref, { type: 'start', spec: whole }, { actor });
  // The one refusal left is an end date that has passed.
  return started.ok ? ref.id : null;
}
