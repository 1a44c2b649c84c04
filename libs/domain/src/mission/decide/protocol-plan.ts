import { refuse } from '../../log/refusal.js';
import {
  indexOfStage,
  isLeaders,
  isRequired,
  protocolNamed,
  stageOf,
  tasksOfStage,
  type Batch,
  type Case,
  type ProtocolChoice,
  type ProtocolRun,
  type Stage,
  rivalsIn,
} from '../../protocols/index.js';
import type { PlanInput, TaskDefinition } from '../plan.js';
import type { Mission } from '../state.js';

/** Characters that the copies of a batch's task may have together, since all of them are stored. */
const BATCH_CHARACTERS = 8_000_000;

/** The protocol under which a plan is read. */
export interface Frame {
  /** Present where this plan begins it. */
  choice?: ProtocolChoice;
  run: ProtocolChoice & Pick<ProtocolRun, 'steps' | 'finished'>;
}

/** Models often name the protocol again in a later plan, which begins nothing unless it comes with cases. */
export function frameOf({ protocol, spec }: Mission, { protocol: asked }: PlanInput, cases?: Case[]): Frame {
  const current = protocol?.closed ? undefined : protocol;
  const name =
    asked?.name.trim().toLowerCase() ??
    current?.definition.name ??
    (protocol ? undefined : spec.protocol) ??
    'plan';
  const same = current?.definition.name === name;
  if (same && !(cases && current.batch)) return { run: current };
  const definition = protocolNamed(name, spec.protocols);
  // Plain tasks after a protocol are its repairs, and what it asks of the deliverable still holds.
  if (current?.finished && definition.stages.length === 0) return { run: current };
  if (current && !same && !current.finished && current.definition.stages.length > 0)
    refuse('conflict', `The protocol "${current.definition.name}" is under way, and cannot be left.`);
  if (!protocol && spec.protocol !== undefined && name !== spec.protocol)
    refuse('forbidden', `The user has chosen the protocol "${spec.protocol}".`);
  const { why, verification, stop } = asked ?? {};
  const choice = { definition, why, verification, stop };
  return { choice, run: { ...choice, steps: [] } };
}

/** A task that names no stage keeps its own, or else belongs to the next that is the Leader's to fill. */
function stageFor(
  mission: Mission,
  { choice, run }: Frame,
  id: string,
  named: string | undefined,
): Stage | undefined {
  if (!choice && mission.tasks.has(id)) return stageOf(mission, id);
  if (run.finished) return undefined;
  const ahead = run.definition.stages.slice(Math.max(0, indexOfStage(run, run.steps.at(-1)?.stage)));
  return ahead.find((stage) => isLeaders(stage) && (named ?? stage.id) === stage.id);
}

/** A task with what its stage adds to it. */
export function inItsStage(
  mission: Mission,
  frame: Frame,
  task: TaskDefinition,
  named: string | undefined,
): TaskDefinition {
  const stage = stageFor(mission, frame, task.id, named);
  if (!stage) return task;
  const { steps } = frame.run;
  const joined = (...lists: string[][]): string[] => [...new Set(lists.flat())];
  return {
    ...task,
    stage: stage.id,
    brief: [task.brief, stage.brief].filter(Boolean).join('\n\n'),
    criteria: joined(task.criteria, stage.criteria),
    checks: joined(task.checks, stage.checks, stage.attempts && stage.most === 1 ? mission.spec.checks : []),
    dependsOn: joined(task.dependsOn, steps.find((step) => step.stage === stage.id)?.after ?? []),
    alternative:
      rivalsIn(frame.run, stage, (mission.protocol?.number ?? 0) + (frame.choice ? 1 : 0)) ??
      task.alternative,
  };
}

function faultsOfTask(
  mission: Mission,
  { choice, run }: Frame,
  task: TaskDefinition,
  all: TaskDefinition[],
): string[] {
  const { stages, name } = run.definition;
  const index = indexOfStage(run, task.stage);
  const stage = stages[index];
  if (!stage) {
    if (run.finished ?? (stages.length === 0 || (!choice && mission.tasks.has(task.id)))) return [];
    const open = stages.slice(Math.max(0, indexOfStage(run, run.steps.at(-1)?.stage))).filter(isLeaders);
    return [
      `is in no stage of "${name}" that is still yours to plan. Those are: ${open.map(({ id }) => id).join(', ') || 'none'}`,
    ];
  }
  if (!choice && stage.tasks !== 'planned')
    return ["is the engine's own, and cannot be changed. Use decide_task"];
  const old = choice ? undefined : mission.tasks.get(task.id);
  if (old && isRequired(mission, old))
    return [
      'is of a stage that is over, and later ones build on it. Write to the task at work, or plan the change after the last stage',
    ];
  const commands = [...task.checks, ...(task.scope ?? [])];
  const others = task.dependsOn.flatMap(
    (id) => all.find((other) => other.id === id) ?? mission.tasks.get(id) ?? [],
  );
  const rules: [boolean, string][] = [
    [
      stage.isolated && others.some((other) => other.stage === stage.id),
      'depends on a task of its own stage, which it must not see',
    ],
    [others.some((other) => indexOfStage(run, other.stage) > index), 'depends on a task of a later stage'],
    [
      task.alternative !== undefined && !stages[index + 1]?.picks,
      'has an alternative label, but no later stage picks one. "compare" does',
    ],
    [
      stage.readOnly && task.scope !== undefined,
      'has a scope, but its stage changes no file: its summary is its result, and checks see the files as they were',
    ],
    [
      stage.tasks === 'cases' && commands.some((text) => /\{\{\s*(?!id\b)\w+\s*\}\}/.test(text)),
      'has a placeholder in a check or its scope, where only {{id}} is filled in',
    ],
    [
      stage.attempts !== undefined && task.checks.length === 0,
      'needs a check, which decides when it is done',
    ],
  ];
  return rules.filter(([broken]) => broken).map(([, fault]) => fault);
}

function faultsOfCounts(mission: Mission, { choice, run }: Frame, tasks: TaskDefinition[]): string[] {
  const planned = run.finished ? [] : run.definition.stages.filter((stage) => stage.tasks === 'planned');
  const counts = planned.map(({ id }) => {
    const old = choice ? [] : tasksOfStage(mission, id).filter(({ state }) => state !== 'cancelled');
    return new Set([...old, ...tasks.filter(({ stage }) => stage === id)].map((task) => task.id)).size;
  });
  return planned.flatMap((stage, index) => {
    const { id, least, most = Infinity } = stage;
    const count = counts[index] ?? 0;
    // A later stage may be left empty until the engine has reached it.
    const isDue = stage === run.definition.stages[0] || counts.slice(index).some(Boolean);
    const range =
      least === most ? `${least}` : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    return count > most || (isDue && count < least)
      ? [`The stage "${id}" needs ${range} tasks, and would have ${count}.`]
      : [];
  });
}

function faultsOfBatch(
  { spec, protocol }: Mission,
  { choice, run }: Frame,
  templates: TaskDefinition[],
  cases: Case[] | undefined,
): string[] {
  if (!choice?.definition.stages.some(({ tasks }) => tasks === 'cases'))
    return cases ? [`The protocol "${run.definition.name}" takes no cases. "batch" does.`] : [];
  if (!cases || templates.length !== 1)
    return ['Give `cases`, and exactly one task: what to do for a single case.'];
  const [before, now] = [
    protocol?.closed ? undefined : protocol?.batch,
    { template: templates[0], cases },
  ].map((batch) => JSON.stringify([batch?.template, batch?.cases]));
  if (before === now) return ['That is the batch which has begun already. This plan changes nothing.'];
  const { maxCases } = spec.team.limits;
  if (cases.length > maxCases)
    return [
      `There are ${cases.length} cases, and the mission's limit is ${maxCases}. Leave none out in silence: ask the user to raise maxCases, which can be up to 1000.`,
    ];
  const size = JSON.stringify(templates).length * cases.length + JSON.stringify(cases).length;
  return size > BATCH_CHARACTERS
    ? ['The copies of the task would be too large. Put its long parts on the whiteboard.']
    : [];
}

/** Parts a batch's template from the tasks, and finds what the protocol does not allow. */
export function underProtocol(
  mission: Mission,
  frame: Frame,
  given: TaskDefinition[],
  cases: Case[] | undefined,
): { tasks: TaskDefinition[]; batch?: Batch; faults: string[] } {
  const { choice, run } = frame;
  const copied = choice && run.definition.stages.find((stage) => stage.tasks === 'cases');
  const templates = copied ? given.filter(({ stage }) => stage === copied.id) : [];
  const tasks = given.filter((task) => !templates.includes(task));
  const [template] = templates;
  const faults = [
    ...given.flatMap((task) =>
      faultsOfTask(mission, frame, task, given).map((fault) => `Task ${task.id} ${fault}.`),
    ),
    ...faultsOfCounts(mission, frame, tasks),
    ...faultsOfBatch(mission, frame, templates, cases),
  ];
  return { tasks, faults, batch: template && cases && { template, cases } };
}

/** The most tasks that the engine will add by itself, for the estimate. */
export function enginesTasks({ choice }: Frame, { length: planned }: TaskDefinition[], cases = 0): number {
  const counts = (choice?.definition.stages ?? []).map(
    ({ tasks, angles, rounds, mergeBy }) =>
      ({
        one: 1,
        planned: 0,
        cases,
        angles: angles.length,
        replies: planned * rounds,
        merge: Math.max(1, Math.ceil(cases / (mergeBy - 1))),
      })[tasks],
  );
  return counts.reduce((sum, count) => sum + count, 0);
}
