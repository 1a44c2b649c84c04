import {
  commandIdOf,
  mintId,
  missionRef,
  Refusal,
  refuse,
  scheduleRef,
  specOf,
  type Actor,
  type Mission,
  type MissionEvent,
  type MissionRequest,
  type MissionSpec,
} from '#domain';
import type { Aggregates } from './aggregates.js';
import type { Executed } from './command-handler.js';
import type { Models } from './ports/models.js';

export interface StartDependencies {
  aggregates: Aggregates;
  models: Models;
  defaultModel: string | undefined;
}

/** Fills in the defaults. Throws a `Refusal` for bad input, and for a model that cannot be called. */
export function usableSpec(
  request: MissionRequest,
  { models, defaultModel }: Omit<StartDependencies, 'aggregates'>,
): MissionSpec {
  const spec = specOf(request, defaultModel, Date.now());
  const problem = spec.team.members
    .map(({ model }) => models.problemWith(model))
    .find((found) => found !== undefined);
  return problem === undefined ? spec : refuse('invalid', problem);
}

/** The same actor and key give the same mission, whose id is `mintId('m', actor, idempotencyKey)`. */
export async function startMission(
  request: MissionRequest,
  { actor, idempotencyKey }: { actor: Actor; idempotencyKey: string },
  dependencies: StartDependencies,
): Promise<Executed<Mission, MissionEvent>> {
  const ref = missionRef(mintId('m', actor, idempotencyKey));
  try {
    const command = { type: 'start', spec: usableSpec(request, dependencies) } as const;
    return await dependencies.aggregates.missions.execute(ref, command, {
      actor,
      commandId: commandIdOf(actor, idempotencyKey),
    });
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, refusal: error };
    throw error;
  }
}

/**
 * One firing of a schedule. Nobody is there to read a refusal, so a model that cannot be called is not
 * checked for: the mission starts, and fails with that reason where its owner will see it.
 */
export async function startScheduled(
  id: string,
  key: string,
  { aggregates, defaultModel }: Omit<StartDependencies, 'models'>,
): Promise<string | null> {
  const schedule = await aggregates.schedules.load(scheduleRef(id));
  if (!schedule || schedule.deleted) return null;
  const actor: Actor = { kind: 'schedule', id, onBehalfOf: schedule.createdBy };
  const ref = missionRef(mintId('m', actor, key));
  const spec = specOf(schedule.mission, defaultModel ?? 'unset', Date.now());
  const started = await aggregates.missions.execute(ref, { type: 'start', spec }, { actor });
  // The one refusal left is an end date that has passed.
  return started.ok ? ref.id : null;
}
