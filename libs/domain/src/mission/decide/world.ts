import type { OfType } from '../../log/decider.js';
import { parseInput } from '../../log/parse-input.js';
import { Refusal, refuse } from '../../log/refusal.js';
import {
  checkState,
  withChanges,
  WORLD_BOUNDS,
  worldEventSchema,
  worldSchema,
  type Change,
  type World,
  type WorldDefinition,
  type WorldEvent,
} from '../../simulated/index.js';
import type { AgentCommand, PersonCommand } from '../commands.js';
import { nextId } from '../lookups.js';
import type { Mission } from '../state.js';
import { actingSeat, type MissionDecision } from './decision.js';
import { seatLeader } from './steering.js';

const worldOf = ({ world }: Mission): World =>
  world ?? refuse('notFound', 'The mission has no simulated environment. Give it a state first.');

function checkChanges(world: World, changes: Change[]): void {
  checkState({ ...world, state: withChanges(world.state, changes) });
}

export function editWorld(
  decision: MissionDecision,
  command: Omit<OfType<PersonCommand, 'editWorld'>, 'type'>,
): void {
  const { world } = decision.state;
  const { basedOn = world?.revision } = command;
  if (world && basedOn !== world.revision)
    refuse(
      'conflict',
      `Nothing was changed: the state has moved on to revision ${world.revision}. Look at it again.`,
    );
  const stored = (json: string | undefined): unknown => json && JSON.parse(json);
  const { description, state, schema } = parseInput(worldSchema, {
    description: command.description ?? world?.description,
    state: command.state ?? stored(world?.state),
    schema: command.schema === undefined ? stored(world?.schema) : command.schema,
  });
  checkState({ state: JSON.stringify(state), schema: schema ? JSON.stringify(schema) : undefined });
  decision.emit({ type: 'worldEdited', description, state, schema: schema ?? undefined });
}

function happen(decision: MissionDecision, event: WorldEvent): void {
  let problem: string | undefined;
  try {
    checkChanges(worldOf(decision.state), event.changes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problem = error.message;
  }
  seatLeader(decision);
  if (decision.state.sleep)
    decision.emit({ type: 'missionWoke', reason: `The event "${event.name}" arrived.` });
  decision.emit({ type: 'worldEventHappened', event, problem });
}

function schedule(
  decision: MissionDecision,
  { at, afterSeconds = 0, ...given }: WorldDefinition['events'][number],
): WorldEvent {
  const time = at === undefined ? decision.context.now + Math.round(afterSeconds * 1000) : Date.parse(at);
  const event = { ...given, id: nextId(decision.state, 'event'), at: time };
  decision.emit({ type: 'worldEventScheduled', event });
  return event;
}

export function createWorld(decision: MissionDecision, { events, ...world }: WorldDefinition): void {
  editWorld(decision, world);
  for (const event of events) schedule(decision, event);
}

/** The changes of a later event are judged when it happens, since the state will be another by then. */
export function injectEvent(decision: MissionDecision, command: OfType<PersonCommand, 'injectEvent'>): void {
  const world = worldOf(decision.state);
  const { now } = decision.context;
  const event = schedule(decision, parseInput(worldEventSchema, command.event));
  if (event.at < now - 60_000)
    refuse('invalid', `That time has passed. It is now ${new Date(now).toISOString()}.`);
  if (event.at <= now) {
    checkChanges(world, event.changes);
    happen(decision, event);
  } else if (world.scheduled.length >= WORLD_BOUNDS.scheduled) {
    refuse('limit', `${WORLD_BOUNDS.scheduled} events are waiting already. Cancel one first.`);
  }
}

export function cancelEvent(
  decision: MissionDecision,
  { event }: OfType<PersonCommand, 'cancelEvent'>,
): void {
  if (!worldOf(decision.state).scheduled.some(({ id }) => id === event))
    refuse('notFound', `No event ${event} is waiting.`);
  decision.emit({ type: 'worldEventCancelled', event });
}

export function releaseEvents(decision: MissionDecision): void {
  for (const event of decision.state.world?.scheduled ?? [])
    if (event.at <= decision.context.now) happen(decision, event);
}

export function act(decision: MissionDecision, { action, changes }: OfType<AgentCommand, 'act'>): void {
  actingSeat(decision, 'leader', 'worker', 'helper');
  checkChanges(worldOf(decision.state), changes);
  decision.emit({ type: 'worldActedOn', action, changes });
}
