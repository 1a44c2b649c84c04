import { changed, known, type CommitContext } from '../../log/decider.js';
import type { MissionEvent } from '../events.js';
import type { Mission } from '../state.js';
import { lifecycleEvolvers, startedMission } from './lifecycle.js';
import { reviewEvolvers } from './reviews.js';
import { seatEvolvers } from './seats.js';
import { taskEvolvers } from './tasks.js';
import { simulationEvolvers } from './simulation.js';

const evolvers = {
  ...lifecycleEvolvers,
  ...taskEvolvers,
  ...reviewEvolvers,
  ...seatEvolvers,
  ...simulationEvolvers,
};
type Evolver = (mission: Mission, event: MissionEvent, context: CommitContext) => void;

export function evolveMission(
  state: Mission | undefined,
  event: MissionEvent,
  context: CommitContext,
): Mission {
  if (event.type === 'missionStarted') return startedMission(event.spec, context);
  const evolver = known(evolvers[event.type] as Evolver | undefined, `an event of type ${event.type}`);
  return changed(known(state, `mission ${context.id}`), (mission) => {
    mission.version = context.version;
    evolver(mission, event, context);
  });
}
