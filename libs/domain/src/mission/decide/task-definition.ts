import type { Team } from '../../team/team.js';
import type { PlanInput, TaskDefinition } from '../plan.js';
import type { Mission } from '../state.js';

/** Those of the Worker's speciality, where the team has any. */
export function usualVerifiers({ members, lead, defaultVerifiers }: Team, worker: string): string[] {
  const { speciality } = members.find(({ id }) => id === worker) ?? {};
  const peers = members.filter(
    (member) => member.role === 'verifier' && member.id !== lead && member.speciality === speciality,
  );
  return speciality !== undefined && peers.length > 0 ? peers.map(({ id }) => id) : defaultVerifiers;
}

export function definitionOf(mission: Mission, task: PlanInput['tasks'][number]): TaskDefinition {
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
export function isNewOrChanged(mission: Mission, definition: TaskDefinition): boolean {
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
    'stage',
  ] as const;
  return fields.some((field) => JSON.stringify(old[field]) !== JSON.stringify(definition[field]));
}
