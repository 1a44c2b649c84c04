import type { OfType } from '../../log/decider.js';
import { parseInput } from '../../log/parse-input.js';
import { refuse } from '../../log/refusal.js';
import {
  personasOf,
  POLL_BOUNDS,
  populationSchema,
  type Persona,
  type Poll,
  type Population,
} from '../../simulated/index.js';
import { EMPTY_SNAPSHOT } from '../../workspace/snapshot.js';
import type { AgentCommand, PersonCommand } from '../commands.js';
import { nextId, openSeat } from '../lookups.js';
import type { Criterion } from '../review.js';
import type { Mission } from '../state.js';
import { actingSeat, type MissionDecision } from './decision.js';
import { killThread } from './dismiss.js';

type Ask = OfType<AgentCommand, 'askPopulation'>;

const USUAL_SAMPLE = 30;
const LABEL =
  'This work drew on a simulated population. What it said comes from a model that played made-up people, and is no evidence about real ones.';

export function setPopulation(
  decision: MissionDecision,
  command: OfType<PersonCommand, 'setPopulation'>,
): void {
  decision.emit({ type: 'populationSet', population: parseInput(populationSchema, command.population) });
}

function chosenFor(population: Population, { persona, segment, sample = USUAL_SAMPLE }: Ask): Persona[] {
  const all = personasOf(population);
  if (persona !== undefined)
    return [
      all.find(({ id }) => id === persona) ??
        refuse('notFound', `The personas are persona-1 to persona-${all.length}.`),
    ];
  if (sample > POLL_BOUNDS.personas) refuse('limit', `A survey may ask ${POLL_BOUNDS.personas} personas.`);
  const within = all.filter((one) => one.segment.toLowerCase() === (segment ?? one.segment).toLowerCase());
  if (within.length === 0)
    refuse(
      'notFound',
      `Nobody is in that segment. There are: ${[...new Set(all.map((one) => one.segment))].join(', ')}.`,
    );
  return within.slice(0, sample);
}

export function askPopulation(decision: MissionDecision, command: Ask): void {
  const { thread, task } = actingSeat(decision, 'leader', 'worker');
  const { state } = decision;
  const population = state.spec.population ?? refuse('notFound', 'The mission has no simulated population.');
  if (state.polls.size >= POLL_BOUNDS.perCycle)
    refuse(
      'limit',
      `The mission has had its ${POLL_BOUNDS.perCycle} surveys and interviews. Go on with what you have.`,
    );
  const kind = command.persona === undefined ? 'survey' : 'interview';
  const personas = chosenFor(population, command);
  decision.emit({
    type: 'pollOpened',
    poll: { id: nextId(state, 'poll'), kind, thread, task, questions: command.questions, personas },
  });
}

function carryOn(
  decision: MissionDecision,
  { id: poll, thread: parent, task, personas, threads, replies }: Poll,
): void {
  const { state } = decision;
  const asker = openSeat(state, parent);
  const waiting = personas.filter(({ id }) => replies[id] === undefined);
  if (
    !asker ||
    waiting.length === 0 ||
    (task !== undefined && state.tasks.get(task)?.state !== 'producing')
  ) {
    for (const { id } of waiting) killThread(decision, threads[id], 'nobody waits for its answer');
    return decision.emit({ type: 'pollClosed', poll });
  }
  let free =
    state.spec.team.limits.membersAtOnce - waiting.filter(({ id }) => openSeat(state, threads[id])).length;
  for (const { id } of waiting) {
    if (threads[id] === undefined && free-- > 0) {
      const seat = {
        thread: nextId(decision.state, 'thread'),
        agent: asker.agent,
        snapshot: EMPTY_SNAPSHOT,
        task,
        parent,
      };
      decision.emit({
        type: 'threadAdmitted',
        admission: { ...seat, role: 'consultant', persona: { poll, id } },
      });
    } else if (threads[id] !== undefined && !openSeat(state, threads[id])) {
      decision.emit({ type: 'personaAnswered', poll, persona: id, text: null });
    }
  }
}

/** Each persona is a thread of its own, so it hears no other, and is paid for and recovered as any thread is. */
export function askPersonas(decision: MissionDecision): void {
  for (const poll of decision.state.polls.values()) if (!poll.closed) carryOn(decision, poll);
}

/** The engine adds the label, so that no model can leave it out. With no `task`, the text is the deliverable. */
export function labelled({ polls }: Mission, text: string, task?: string): string {
  const asked = polls.values().some((poll) => task === undefined || poll.task === task);
  return asked && !text.trimEnd().endsWith(LABEL) ? `${text}\n\n> ${LABEL}` : text;
}

export function simulationCriteria({ polls }: Mission): Criterion[] {
  const text =
    'Wherever it uses what the simulated population said, in files too, it calls that simulated, and rests no claim about real people on it.';
  return polls.size > 0 ? [{ id: 'simulated', text }] : [];
}
