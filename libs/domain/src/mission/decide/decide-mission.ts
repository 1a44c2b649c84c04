import { Decision, type CommitContext, type Decider, type OfType } from '../../log/decider.js';
import type { Actor } from '../../log/commit.js';
import { refuse } from '../../log/refusal.js';
import type { MissionCommand, SharedCommand } from '../commands.js';
import type { MissionEvent } from '../events.js';
import { evolveMission } from '../evolve/evolve-mission.js';
import { requestsOf } from '../lookups.js';
import type { MissionSpec } from '../mission-spec.js';
import type { Mission } from '../state.js';
import { advance } from './advance.js';
import { recordBaseline } from './baseline.js';
import type { MissionDecision } from './decision.js';
import { requestStop } from './endings.js';
import { submitVerdict } from './evidence-gate.js';
import { askUser, chooseApproach, decideTask, finish, giveUp, sleep } from './leading.js';
import { prompt } from './messaging.js';
import { submitPlan } from './planning.js';
import { handOver, reportBlocked, submitWork } from './producing.js';
import { answer, approve, override, reject } from './rulings.js';
import { spawn } from './spawning.js';
import { addMember, changeLead } from './staffing.js';
import { seatLeader, changeSettings, pause, resume, signal } from './steering.js';
import { abort, kill } from './thread-control.js';
import { borrow, requestApproval } from './turn-needs.js';
import { reportThread, reportThreads } from './turn-reports.js';
import { askPopulation, setPopulation } from './polling.js';
import { act, cancelEvent, createWorld, editWorld, injectEvent } from './world.js';
import { allProtocols } from '../../protocols/index.js';
import { WEBHOOK_CHANNEL } from '../../webhooks/webhooks.js';

type Command = Exclude<MissionCommand, { type: 'start' }>;
type Handler<Type extends Command['type']> = (
  decision: MissionDecision,
  command: OfType<Command, Type>,
) => void;

/** A person's words to the Leader answer its one open question, if it has just one. */
function promptOrAnswer(decision: MissionDecision, command: OfType<SharedCommand, 'prompt'>): void {
  const questions = requestsOf(decision.state, 'question', 'escalation');
  const answers =
    decision.context.actor.kind === 'person' && command.to === 'leader' && questions.length === 1;
  if (answers) return answer(decision, { type: 'answer', text: command.text });
  // After a follow-up, there is no Leader yet.
  seatLeader(decision);
  prompt(decision, command);
}

const ANYONE: Actor['kind'][] = ['person', 'agent', 'engine', 'schedule'];
const ENGINE: Actor['kind'][] = ['engine'];

/** The one authorisation rule: who may send each command. An agent's role is checked by the handler. */
const COMMANDS: { [Type in Command['type']]: [Actor['kind'][], Handler<Type>] } = {
  prompt: [ANYONE, promptOrAnswer],
  spawn: [ANYONE, spawn],
  abort: [ANYONE, abort],
  kill: [ANYONE, kill],

  approve: [['person'], approve],
  reject: [['person'], reject],
  answer: [['person'], answer],
  override: [['person'], override],
  changeSettings: [['person'], changeSettings],
  changeLead: [['person'], changeLead],
  addMember: [['person'], addMember],
  signal: [['person', 'schedule'], signal],
  editWorld: [['person'], editWorld],
  injectEvent: [['person'], injectEvent],
  cancelEvent: [['person'], cancelEvent],
  setPopulation: [['person'], setPopulation],
  pause: [['person'], pause],
  resume: [['person'], resume],
  stop: [
    ['person'],
    (decision, { reason }) =>
      requestStop(decision, 'stopped', reason ?? `Stopped by ${decision.context.actor.id}.`),
  ],

  submitPlan: [['agent'], submitPlan],
  decideTask: [['agent'], decideTask],
  chooseApproach: [['agent'], chooseApproach],
  askUser: [['agent'], askUser],
  sleep: [['agent'], sleep],
  finish: [['agent'], finish],
  giveUp: [['agent'], giveUp],
  submitWork: [['agent'], submitWork],
  reportBlocked: [['agent'], reportBlocked],
  handOver: [['agent'], handOver],
  submitVerdict: [['agent'], submitVerdict],
  requestApproval: [['agent'], requestApproval],
  borrow: [['agent'], borrow],
  act: [['agent'], act],
  askPopulation: [['agent'], askPopulation],
  readOutsideText: [
    ['agent'],
    (decision) => {
      if (!decision.state.exposed) decision.emit({ type: 'outsideTextRead' });
    },
  ],

  tick: [ENGINE, () => undefined],
  reportThread: [ENGINE, reportThread],
  reportThreads: [ENGINE, reportThreads],
  recordChecks: [
    ENGINE,
    (decision, { review, results }) => {
      if (decision.state.jobs.has(review)) decision.emit({ type: 'checksFinished', review, results });
    },
  ],
  recordBaseline: [ENGINE, recordBaseline],
  recordMerge: [
    ENGINE,
    (decision, { job, merge }) => {
      if (decision.state.jobs.has(job)) decision.emit({ type: 'mergeFinished', job, merge });
    },
  ],
  stallJob: [
    ENGINE,
    (decision, { job, reason }) => {
      const open = decision.state.jobs.get(job);
      if (!open || open.stalled !== undefined) return;
      decision.emit({ type: 'jobStalled', job, reason });
      decision.emit({ type: 'reportIssued', kind: 'blocked', text: reason });
    },
  ],
};

function start(spec: MissionSpec, context: CommitContext): MissionEvent[] {
  if (context.actor.kind !== 'person' && context.actor.kind !== 'schedule')
    refuse('forbidden', 'Only a person or a schedule starts a mission.');
  if (spec.deadline !== null && spec.deadline <= context.now)
    refuse('invalid', 'The end date has passed already.');
  const started: MissionEvent = { type: 'missionStarted', spec };
  const decision = new Decision<Mission, MissionEvent>(
    evolveMission(undefined, started, context),
    context,
    evolveMission,
  );
  decision.emit({ type: 'reportIssued', kind: 'started', text: 'The mission has started.' });
  if (context.actor.channel === WEBHOOK_CHANNEL) decision.emit({ type: 'outsideTextRead' });
  if (spec.world) createWorld(decision, spec.world);
  // Only a schedule gets this far with one that has been deleted, and nobody is there to read a refusal.
  if (spec.protocol !== undefined && !allProtocols(spec.protocols).some(({ name }) => name === spec.protocol))
    requestStop(decision, 'failed', `There is no protocol "${spec.protocol}" any more.`);
  advance(decision);
  return [started, ...decision.events];
}

/** A person can take a mission up again: with a follow-up unless it was stopped, or by passing what failed. */
function reopens({ ended }: Mission, command: Command, actor: Actor): boolean {
  if (!ended || actor.kind !== 'person') return false;
  if (command.type === 'override') return command.verdict === 'pass' && ended.outcome === 'failed';
  return command.type === 'prompt' && command.to === 'leader' && ended.outcome !== 'stopped';
}

function requireOpen({ ended, stopping }: Mission, { type }: Command): void {
  // The engine's records of what has happened are always taken.
  if (COMMANDS[type][0] === ENGINE) return;
  if (stopping) refuse('conflict', 'The mission is stopping.');
  // A finished mission can be made ready for a follow-up.
  if (ended && type !== 'changeSettings' && type !== 'addMember')
    refuse('conflict', `The mission has ended as ${ended.outcome}.`);
}

/** A runner that froze may speak after its thread has moved on to a later turn. */
function requireCurrent({ seats }: Mission, command: Command, { thread }: Actor): void {
  const seat = seats.get(thread ?? '');
  if (seat && 'seen' in command && command.seen < seat.readThrough) refuse('fenced', 'That turn is over.');
}

function decideMission(
  state: Mission | undefined,
  command: MissionCommand,
  context: CommitContext,
): MissionEvent[] {
  if (command.type === 'start') return state ? [] : start(command.spec, context);
  if (!state) refuse('notFound', `There is no mission ${context.id}.`);
  const [senders, handler] = COMMANDS[command.type];
  if (!senders.includes(context.actor.kind))
    refuse('forbidden', `Only a ${senders.join(' or ')} may ${command.type}.`);
  if (command.type === 'stop' && (state.stopping ?? state.ended?.outcome === 'stopped')) return [];
  requireCurrent(state, command, context.actor);

  const decision = new Decision(state, context, evolveMission);
  if (reopens(state, command, context.actor)) decision.emit({ type: 'missionReopened' });
  else requireOpen(state, command);
  (handler as Handler<Command['type']>)(decision, command);
  advance(decision);
  return decision.events;
}

export const missionDecider: Decider<Mission, MissionCommand, MissionEvent> = {
  decide: decideMission,
  evolve: evolveMission,
};
