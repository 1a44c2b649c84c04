import {
  DIRECTORY,
  EMPTY_DIRECTORY,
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
} from '#domain';
import type { Aggregates } from './aggregates.js';
import type { Models } from './ports/models.js';

export interface StartDependencies {
  aggregates: Aggregates;
  models: Models;
}

export async function loadDirectory({ directory }: Aggregates): Promise<Directory> {
  return (await directory.load(DIRECTORY)) ?? EMPTY_DIRECTORY;
}

/** Fills in the defaults. Throws a `Refusal` for bad input, and for a model that cannot be called. */
export async function usableSpec(
  request: MissionRequest,
  { aggregates, models }: StartDependencies,
): Promise<MissionSpec> {
  const spec = specIn(await loadDirectory(aggregates), request, models.defaultModel(), Date.now());
  const problem = spec.team.members
    .map(({ model }) => models.problemWith(model))
    .find((found) => found !== undefined);
  return problem === undefined ? spec : refuse('invalid', problem);
}

/**
 * One firing of a schedule. Nobody is there to read a refusal, so a model that cannot be called is not
 * checked for: the mission starts, and fails with that reason where its owner will see it.
 */
export async function startScheduled(
  id: string,
  key: string,
  { aggregates, models }: StartDependencies,
): Promise<string | null> {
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
  const started = await aggregates.missions.execute(ref, { type: 'start', spec }, { actor });
  // The one refusal left is an end date that has passed.
  return started.ok ? ref.id : null;
}
