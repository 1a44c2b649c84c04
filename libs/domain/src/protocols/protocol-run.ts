import type { TaskDefinition } from '../mission/plan.js';
import type { Mission, Task } from '../mission/state.js';
import type { Protocol, Stage } from './protocol.js';

/** What the Leader chose, and its reasons, where it gave any. */
export interface ProtocolChoice {
  /** As it was then, so that no later change reaches a mission that has begun. */
  definition: Protocol;
  why?: string;
  verification?: string;
  stop?: string;
}

export interface Case {
  /** Such as `row 7`, or a path. */
  label: string;
  text: string;
}

export interface Batch {
  template: TaskDefinition;
  cases: Case[];
}

/** A stage, or one of its rounds or levels. */
export interface Step {
  stage: string;
  round: number;
  /** The results that it builds on. */
  after: string[];
  skipped?: true;
  /** Why it was skipped, or why the rounds before it ended. */
  note?: string;
}

export interface ProtocolRun extends ProtocolChoice {
  /** Counts the protocols of one cycle. */
  number: number;
  /** Those that have begun. */
  steps: Step[];
  batch?: Batch;
  finished?: true;
  /** A person has taken the mission up again, and the Leader chooses anew. */
  closed?: true;
}

export function runningProtocol({ protocol }: Mission): ProtocolRun | undefined {
  return protocol?.definition.stages.length && !protocol.finished && !protocol.closed ? protocol : undefined;
}

export const indexOfStage = ({ definition }: ProtocolChoice, id: string | undefined): number =>
  definition.stages.findIndex((stage) => stage.id === id);

/** The stage of a task of the latest protocol; or with an `offset`, one before or after that. */
export function stageOf({ protocol, tasks }: Mission, id: string | undefined, offset = 0): Stage | undefined {
  const task = tasks.get(id ?? '');
  if (!protocol || task?.stage === undefined || task.run !== protocol.number) return undefined;
  return protocol.definition.stages[indexOfStage(protocol, task.stage) + offset];
}

export function tasksOfStage({ protocol, tasks }: Mission, stage: string, round?: number): Task[] {
  return [...tasks.values()].filter(
    (task) =>
      task.stage === stage &&
      task.run === protocol?.number &&
      (round === undefined || (task.round ?? 1) === round),
  );
}

/** Whether the protocol has yet to reach this task's stage. */
export function isEarly(mission: Mission, task: Task): boolean {
  const run = runningProtocol(mission);
  return !!run && !!stageOf(mission, task.id) && !run.steps.some(({ stage }) => stage === task.stage);
}

/** Whether a higher merge stands for this task, so that nobody need be shown it. */
export const isFolded = (task: Task): boolean => task.case !== undefined || task.partial === true;

/** Whether its Worker may hand in that it has nothing to report, which ends rounds or skips a stage. */
export function mayFindNothing(mission: Mission, task: string | undefined): boolean {
  return stageOf(mission, task)?.tasks === 'replies' || (stageOf(mission, task, 1)?.ifFindings ?? false);
}

export const isIsolated = (mission: Mission, task: string | undefined): boolean =>
  stageOf(mission, task)?.isolated ?? false;

/** The stage that cannot go on until the Leader plans more for it. */
export function stageToPlan(mission: Mission): Stage | undefined {
  const run = runningProtocol(mission);
  const stage = run?.definition.stages[indexOfStage(run, run.steps.at(-1)?.stage)];
  if (stage?.tasks !== 'planned') return undefined;
  const kept = tasksOfStage(mission, stage.id).filter(({ state }) => state !== 'cancelled');
  return kept.length < stage.least ? stage : undefined;
}

/** By the letters under which a judge sees them. */
export function candidatesFor({ compares = [] }: Pick<Task, 'compares'>): Map<string, string> {
  return new Map(
    compares.map((id, index) => [index < 26 ? String.fromCharCode(65 + index) : `Z${index}`, id]),
  );
}

/** The label that a stage's tasks share as alternatives, where the next stage picks one of them. */
export function rivalsIn(choice: ProtocolChoice, { id }: Stage, run: number): string | undefined {
  if (!choice.definition.stages[indexOfStage(choice, id) + 1]?.picks) return undefined;
  return run === 1 ? id : `${id}.${run}`;
}

/** Whether the protocol could not go on without it: the engine made it, or a later stage builds on it. */
export function isRequired(mission: Mission, task: Task): boolean {
  const run = runningProtocol(mission);
  if (!run || !stageOf(mission, task.id)) return false;
  return (
    task.round !== undefined || indexOfStage(run, task.stage) < indexOfStage(run, run.steps.at(-1)?.stage)
  );
}
