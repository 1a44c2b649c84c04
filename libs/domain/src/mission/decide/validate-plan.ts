import { refuse } from '../../log/refusal.js';
import { builtInCheck, CHECK_NAMES } from '../../team/built-in-checks.js';
import { BOUNDS } from '../../team/limits.js';
import type { Member } from '../../team/team.js';
import type { Rates } from '../commands.js';
import { memberOf } from '../lookups.js';
import type { Plan, PlanInput, TaskDefinition } from '../plan.js';
import type { Mission } from '../state.js';
import { hasToolkit } from '../toolkits.js';
import { permissionForCheck } from './check-permissions.js';
import { estimate } from './estimate.js';
import { enginesTasks, frameOf, inItsStage, underProtocol, type Frame } from './protocol-plan.js';
import { definitionOf, isNewOrChanged, usualVerifiers } from './task-definition.js';
import { type Case } from '../../protocols/index.js';

/** A specialist is a copy of the default member of its role, so it can never have more rights. */
function specialistsOf(mission: Mission, wanted: NonNullable<PlanInput['specialists']>): Member[] {
  const { defaultWorker, defaultVerifiers, members } = mission.spec.team;
  return wanted
    .filter(({ id, role }) => !members.some((member) => member.id === id && member.role === role))
    .map((specialist) => {
      const pattern = specialist.role === 'worker' ? defaultWorker : (defaultVerifiers[0] ?? '');
      const { face, accent, ...model } = memberOf(mission, pattern);
      return { ...model, ...specialist, name: specialist.id };
    });
}

function findCycle(graph: Map<string, string[]>): string[] | undefined {
  const cleared = new Set<string>();
  const visit = (id: string, path: string[]): string[] | undefined => {
    if (path.includes(id)) return [...path.slice(path.indexOf(id)), id];
    if (cleared.has(id)) return undefined;
    for (const next of graph.get(id) ?? []) {
      const cycle = visit(next, [...path, id]);
      if (cycle) return cycle;
    }
    cleared.add(id);
    return undefined;
  };
  return graph
    .keys()
    .map((id) => visit(id, []))
    .find((cycle) => cycle !== undefined);
}

function faultsOfTask(
  mission: Mission,
  task: TaskDefinition,
  planned: string[],
  members: Member[],
): string[] {
  const faults: string[] = [];
  for (const id of task.dependsOn.filter((dependency) => !planned.includes(dependency))) {
    const state = mission.tasks.get(id)?.state;
    if (state === undefined) faults.push(`depends on "${id}", which is not a task`);
    if (state === 'cancelled') faults.push(`depends on "${id}", which was dropped`);
  }
  for (const [role, ids] of [
    ['worker', [task.worker]],
    ['verifier', task.verifiers],
  ] as const) {
    const able = members.filter(
      (member) => member.role === role && (role === 'worker' || member.id !== mission.spec.team.lead),
    );
    for (const id of ids.filter((named) => !able.some((member) => member.id === named))) {
      faults.push(
        `names "${id}" as a ${role}, but the ${role}s are: ${able.map((member) => member.id).join(', ')}`,
      );
    }
  }
  const worker = members.find((member) => member.id === task.worker);
  for (const check of task.checks.filter(
    (command) => permissionForCheck(mission, worker, command) === 'deny',
  )) {
    faults.push(`has the check "${check}", which the team's permissions forbid`);
  }
  for (const check of task.checks.filter((command) => command.startsWith('@') && !builtInCheck(command)))
    faults.push(`has the check "${check}", but the engine's checks are: ${CHECK_NAMES}`);
  const { searchProblem } = mission.spec;
  if (searchProblem && worker && hasToolkit(worker, 'search'))
    faults.push(
      `goes to ${worker.id}, who cannot search the web. Tell the user this, unless the work needs no search: ${searchProblem}`,
    );
  return faults.map((fault) => `Task ${task.id} ${fault}.`);
}

/** Only the chosen approach may reach the merged work, by whatever way. */
function faultsOfAlternatives(mission: Mission, tasks: TaskDefinition[]): string[] {
  const live = mission.tasks.values().filter(({ state }) => state !== 'cancelled');
  const all = new Map([...live, ...tasks].map((task) => [task.id, task]));
  const isChosen = (id: string): boolean => mission.tasks.get(id)?.chosen ?? false;
  const settled = new Set(mission.tasks.values().flatMap((task) => (task.chosen ? [task.alternative] : [])));
  return [
    ...all
      .values()
      .flatMap(({ id, dependsOn }) =>
        dependsOn
          .filter((other) => all.get(other)?.alternative !== undefined && !isChosen(other))
          .map(
            (other) => `Task ${id} depends on the alternative "${other}". Plan it once you have chosen one.`,
          ),
      ),
    ...tasks
      .filter(({ id, alternative }) => alternative !== undefined && settled.has(alternative) && !isChosen(id))
      .map(({ id }) => `Task ${id} has a label for which an approach is chosen and merged already.`),
  ];
}

function faultsOf(
  mission: Mission,
  input: PlanInput,
  tasks: TaskDefinition[],
  specialists: Member[],
  { choice }: Frame,
): string[] {
  const { members: team, limits } = mission.spec.team;
  const members = [...team, ...specialists];
  const planned = input.tasks.map(({ id }) => id);
  const names = [
    ...[...members, ...mission.former].map(({ id }) => id),
    ...planned,
    ...mission.tasks.keys().filter((id) => !planned.includes(id)),
  ];
  const graph = new Map([...mission.tasks.values(), ...tasks].map((task) => [task.id, task.dependsOn]));
  const cycle = findCycle(graph);
  const criteria = new Set([...mission.spec.criteria, ...input.criteria]);
  const sameCriteria = input.criteria.every((text) => mission.criteria.some((old) => old.text === text));
  const staged = (choice?.definition.stages.length ?? 0) > 0;
  // What the engine has added counts against no limit of the Leader's.
  const count = graph.size - [...mission.tasks.values()].filter((task) => task.round ?? task.case).length;
  const rules: [boolean, string][] = [
    [
      graph.size === 0 && !staged,
      'A plan needs at least one task. To answer without a team, call finish_mission.',
    ],
    [
      graph.size > 0 && tasks.length === 0 && sameCriteria && !staged,
      'This plan changes nothing. To retry a task as it is, use decide_task.',
    ],
    [count > limits.maxCases, `The mission would have ${count} tasks; its limit is ${limits.maxCases}.`],
    [
      criteria.size + mission.criteria.length === 0,
      'The mission has no criteria yet: say what the deliverable must satisfy.',
    ],
    [
      criteria.size > BOUNDS.criteria,
      `With the user's, that makes ${criteria.size} criteria; the limit is ${BOUNDS.criteria}.`,
    ],
    [cycle !== undefined, `These tasks wait for each other: ${cycle?.join(' → ') ?? ''}.`],
  ];
  return [
    ...rules.filter(([broken]) => broken).map(([, fault]) => fault),
    ...names
      .filter((name, index) => names.indexOf(name) !== index)
      .map((name) => `The id "${name}" is used twice. Each task and each member needs an id of its own.`),
    ...tasks.flatMap((task) => faultsOfTask(mission, task, planned, members)),
    ...faultsOfAlternatives(mission, tasks),
  ];
}

/** Checks the plan whole, and refuses with every fault at once, so that one more try can be enough. */
export function validatePlan(mission: Mission, input: PlanInput, rates: Rates, cases?: Case[]): Plan {
  const frame = frameOf(mission, input, cases);
  const specialists = specialistsOf(mission, input.specialists ?? []);
  const given = input.tasks
    .map((task) => inItsStage(mission, frame, definitionOf(mission, task), task.stage))
    .filter((task) => isNewOrChanged(mission, task));
  const { tasks, batch, faults } = underProtocol(mission, frame, given, cases);
  faults.push(...faultsOf(mission, input, given, specialists, frame));
  if (faults.length > 0)
    refuse('invalid', `The plan is refused. Correct it and submit it again.\n- ${faults.join('\n- ')}`);

  const members = [...mission.spec.team.members, ...specialists];
  const { defaultWorker, defaultVerifiers } = mission.spec.team;
  const usual = batch?.template ??
    tasks.at(-1) ?? { worker: defaultWorker, verifiers: usualVerifiers(mission.spec.team, defaultWorker) };
  const added = Array.from({ length: enginesTasks(frame, tasks, batch?.cases.length) }, () => usual);
  const threads = [
    ...[...tasks, ...added].flatMap((task) => [task.worker, ...task.verifiers]),
    ...defaultVerifiers,
  ];
  return {
    criteria: input.criteria,
    tasks,
    protocol: frame.choice,
    batch,
    options: input.options ?? [],
    specialists,
    estimate: estimate(
      threads.flatMap((id) => members.filter((member) => member.id === id)),
      rates,
    ),
  };
}
