import { refuse } from '../../log/refusal.js';
import { builtInCheck, CHECK_NAMES } from '../../team/built-in-checks.js';
import { BOUNDS } from '../../team/limits.js';
import type { Member, Team } from '../../team/team.js';
import type { Rates } from '../commands.js';
import { memberOf } from '../lookups.js';
import type { Plan, PlanInput, TaskDefinition } from '../plan.js';
import type { Mission } from '../state.js';
import { hasToolkit } from '../toolkits.js';
import { permissionForCheck } from './check-permissions.js';

/** A specialist is a copy of the default member of its role, so it can never have more rights. */
function specialistsOf(mission: Mission, input: PlanInput): Member[] {
  const { defaultWorker, defaultVerifiers, members } = mission.spec.team;
  return (input.specialists ?? [])
    .filter(({ id, role }) => !members.some((member) => member.id === id && member.role === role))
    .map((specialist) => {
      const pattern = specialist.role === 'worker' ? defaultWorker : (defaultVerifiers[0] ?? '');
      const { face, accent, ...model } = memberOf(mission, pattern);
      return { ...model, ...specialist, name: specialist.id };
    });
}

/** Those of the Worker's speciality, where the team has any. */
function usualVerifiers({ members, lead, defaultVerifiers }: Team, worker: string): string[] {
  const { speciality } = members.find(({ id }) => id === worker) ?? {};
  const peers = members.filter(
    (member) => member.role === 'verifier' && member.id !== lead && member.speciality === speciality,
  );
  return speciality !== undefined && peers.length > 0 ? peers.map(({ id }) => id) : defaultVerifiers;
}

function definitionOf(mission: Mission, task: PlanInput['tasks'][number]): TaskDefinition {
  const { team } = mission.spec;
  const worker = task.worker ?? team.defaultWorker;
  return {
    id: task.id,
    title: task.title,
    brief: task.brief,
    criteria: task.criteria,
    dependsOn: [...new Set(task.dependsOn)],
    checks: task.checks ?? [],
    worker,
    verifiers: task.verifiers?.length ? [...new Set(task.verifiers)] : usualVerifiers(team, worker),
    scope: task.scope?.length ? task.scope : undefined,
    alternative: task.alternative,
  };
}

/** Models often send the whole plan again. What they repeat word for word is left alone. */
function isNewOrChanged(mission: Mission, definition: TaskDefinition): boolean {
  const old = mission.tasks.get(definition.id);
  if (!old || old.state === 'cancelled') return true;
  const fields = [
    'brief',
    'criteria',
    'dependsOn',
    'checks',
    'worker',
    'verifiers',
    'scope',
    'alternative',
  ] as const;
  return fields.some((field) => JSON.stringify(old[field]) !== JSON.stringify(definition[field]));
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
  const rules: [boolean, string][] = [
    [graph.size === 0, 'A plan needs at least one task. To answer without a team, call finish_mission.'],
    [
      graph.size > 0 && tasks.length === 0 && sameCriteria,
      'This plan changes nothing. To retry a task as it is, use decide_task.',
    ],
    [
      graph.size > limits.maxCases,
      `The mission would have ${graph.size} tasks; its limit is ${limits.maxCases}.`,
    ],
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

/** Round guesses at one thread's use. They are shown to the person who approves, and bind nothing. */
const TYPICAL = { worker: { input: 80_000, output: 5000 }, verifier: { input: 30_000, output: 1500 } };

function estimate(threads: Member[], rates: Rates): Plan['estimate'] {
  const total: Plan['estimate'] = { tokens: 0, microUsd: 0 };
  for (const { role, model } of threads) {
    const { input, output } = TYPICAL[role === 'verifier' ? role : 'worker'];
    const rate = rates[model];
    total.tokens += input + output;
    total.microUsd =
      rate && total.microUsd !== null
        ? total.microUsd + Math.ceil(input * rate.input + output * rate.output)
        : null;
  }
  return total;
}

/** Checks the plan whole, and refuses with every fault at once, so that one more try can be enough. */
export function validatePlan(mission: Mission, input: PlanInput, rates: Rates): Plan {
  const specialists = specialistsOf(mission, input);
  const tasks = input.tasks
    .map((task) => definitionOf(mission, task))
    .filter((task) => isNewOrChanged(mission, task));
  const faults = faultsOf(mission, input, tasks, specialists);
  if (faults.length > 0)
    refuse('invalid', `The plan is refused. Correct it and submit it again.\n- ${faults.join('\n- ')}`);

  const members = [...mission.spec.team.members, ...specialists];
  const threads = [
    ...tasks.flatMap((task) => [task.worker, ...task.verifiers]),
    ...mission.spec.team.defaultVerifiers,
  ];
  return {
    criteria: input.criteria,
    tasks,
    options: input.options ?? [],
    specialists,
    estimate: estimate(
      threads.flatMap((id) => members.filter((member) => member.id === id)),
      rates,
    ),
  };
}
