import { known } from '../../log/decider.js';
import { withChanges, type Change, type World } from '../../simulated/index.js';
import type { SimulationEvent } from '../events.js';
import { openSeats } from '../lookups.js';
import type { NoticeBody } from '../notice.js';
import type { Mission } from '../state.js';
import type { Evolvers } from './evolvers.js';
import { notify } from './notify.js';

const worldOf = ({ world }: Mission): World => known(world, 'a simulated environment');

function change(world: World, changes: Change[]): void {
  if (changes.length === 0) return;
  world.state = withChanges(world.state, changes);
  world.revision += 1;
}

function unschedule(world: World, id: string): void {
  world.scheduled = world.scheduled.filter((event) => event.id !== id);
}

/** Workers read it at their next step. Only the Leader can be woken by it. */
function tell(mission: Mission, notice: NoticeBody, wakes: boolean): void {
  for (const { thread, role } of openSeats(mission))
    if (role === 'leader' || role === 'worker') notify(mission, thread, notice, wakes && role === 'leader');
}

export const simulationEvolvers: Evolvers<SimulationEvent> = {
  worldEdited(mission, { description, state, schema }) {
    const { revision = 0, scheduled = [] } = mission.world ?? {};
    mission.world = {
      description,
      state: JSON.stringify(state),
      schema: schema ? JSON.stringify(schema) : undefined,
      revision: revision + 1,
      scheduled,
    };
    tell(mission, { kind: 'simulationChanged', part: 'world' }, false);
  },
  worldActedOn: (mission, { changes }) => change(worldOf(mission), changes),
  worldEventScheduled(mission, { event }) {
    mission.minted.event += 1;
    const world = worldOf(mission);
    world.scheduled = [...world.scheduled, event].sort((a, b) => a.at - b.at);
  },
  worldEventCancelled: (mission, { event }) => unschedule(worldOf(mission), event),
  worldEventHappened(mission, { event: { id, name, data, changes }, problem }) {
    unschedule(worldOf(mission), id);
    if (problem === undefined) change(worldOf(mission), changes);
    mission.betweenCycles = false;
    if (data) mission.exposed = true;
    tell(mission, { kind: 'worldEvent', name, data, problem }, true);
  },
  populationSet(mission, { population }) {
    mission.spec.population = population;
    tell(mission, { kind: 'simulationChanged', part: 'population' }, false);
  },
  pollOpened(mission, { poll }) {
    mission.minted.poll += 1;
    mission.polls.set(poll.id, { ...poll, threads: {}, replies: {} });
    // What made-up people say must not become a lasting lesson unless a person confirms it.
    mission.exposed = true;
  },
  personaAnswered(mission, { poll, persona, text }) {
    known(mission.polls.get(poll), poll).replies[persona] = text;
  },
  pollClosed(mission, { poll: id }) {
    const poll = known(mission.polls.get(id), id);
    poll.closed = true;
    const asksStill = poll.task === undefined || mission.tasks.get(poll.task)?.state === 'producing';
    notify(mission, poll.thread, { kind: 'pollClosed', poll: id }, asksStill);
  },
};
