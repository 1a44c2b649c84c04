import { digest } from '../../log/ids.js';
import { tasksOfStage, type Batch, type Stage, type Step, rivalsIn, stageOf } from '../../protocols/index.js';
import { findMember, memberOf } from '../lookups.js';
import type { TaskDefinition } from '../plan.js';
import { shorten } from '../review-summary.js';
import type { Mission, Task } from '../state.js';
import { usualVerifiers } from './task-definition.js';
import { known } from '../../log/decider.js';
import { type Member } from '../../team/team.js';

const NAMED_CASES = 50;

function freeId(mission: Mission, wanted: string): string {
  const members = [...mission.spec.team.members, ...mission.former];
  let id = wanted;
  for (let count = 2; mission.tasks.has(id) || members.some((member) => member.id === id); count += 1)
    id = `${wanted}.${count}`;
  return id;
}

/** Only the engine's own id is put into the copies. A case's text never reaches a command. */
function copiesOf(mission: Mission, { template, cases }: Batch, { stage, after }: Step): TaskDefinition[] {
  return cases.map(({ label, text }, index) => {
    const id = freeId(mission, `${stage}-${index + 1}`);
    const fill = (part: string): string => part.replace(/\{\{\s*id\s*\}\}/g, id);
    return {
      ...template,
      ...{
        id,
        title: `${fill(template.title)}: ${shorten(label, 100)}`,
        brief: fill(template.brief),
        case: text,
      },
      ...{
        criteria: template.criteria.map(fill),
        checks: template.checks.map(fill),
        scope: template.scope?.map(fill),
      },
      dependsOn: after,
    };
  });
}

/** Of nearly equal sizes, so that no merge is left with a single result. */
function groupsOf(ids: string[], most: number): string[][] {
  const count = Math.ceil(ids.length / most);
  const edge = (index: number): number => Math.floor((index * ids.length) / count);
  return Array.from({ length: count }, (_, index) => ids.slice(edge(index), edge(index + 1)));
}

function whatIsMerged(mission: Mission, batch: Batch | undefined, isTop: boolean): string[] {
  if (!batch) return [];
  const all = tasksOfStage(mission, batch.template.stage ?? '');
  const dropped = all.filter(({ state }) => state === 'cancelled').map(({ id }) => id);
  const gap = `Of the ${all.length} cases, ${dropped.length} were dropped and have no result. Say so: ${dropped.slice(0, NAMED_CASES).join(', ')}.`;
  return [
    `Each case had this brief:\n\n${batch.template.brief}`,
    ...(isTop && dropped.length > 0 ? [gap] : []),
  ];
}

/** The engine's tasks go to whoever did the Leader's, and so get the same setup, checks and Verifiers. */
function workerFor(mission: Mission, { worker, colleague }: Stage): Member {
  const working = (id = ''): Member | undefined =>
    mission.spec.team.members.find((member) => member.id === id && member.role === 'worker');
  const made = [...mission.tasks.values()].findLast(
    (task) => task.round === undefined && task.state === 'done' && stageOf(mission, task.id),
  );
  const maker = working(made?.worker) ?? memberOf(mission, mission.spec.team.defaultWorker);
  const peer = working(colleague);
  return working(worker) ?? (peer?.speciality === maker.speciality ? peer : undefined) ?? maker;
}

/** It joins only now, so it has had no hand in anything. As a copy of a member, it has no new rights. */
export function newcomerFor(mission: Mission, stage: Stage): Member {
  const { face, accent, reportsTo, trusts, ...pattern } = workerFor(mission, stage);
  const id = freeId(mission, `${stage.id}-agent`);
  return { ...pattern, id, name: id, position: `Added for the stage "${stage.title}"`, instructions: '' };
}

/** The tasks that the engine makes for a step. `sources` are the results of the stage or the level before. */
export function tasksFor(
  mission: Mission,
  stage: Stage,
  step: Step,
  sources: Task[],
  newcomer?: Member,
): TaskDefinition[] {
  const { team } = mission.spec;
  const run = known(mission.protocol, 'a protocol');
  const { batch } = run;
  const usual = workerFor(mission, stage);
  const make = (
    id: string,
    title: string,
    notes: string[],
    more: Partial<TaskDefinition> = {},
  ): TaskDefinition => {
    const worker = newcomer?.id ?? more.worker ?? usual.id;
    // A speciality's whole panel is for its files. Text needs only those who judge deliverables.
    const verifiers = stage.readOnly ? team.defaultVerifiers : usualVerifiers(team, usual.id);
    return {
      ...{
        id: freeId(mission, id),
        title,
        brief: [stage.brief, ...notes].join('\n\n'),
        dependsOn: step.after,
      },
      ...{ criteria: stage.criteria, checks: stage.checks, stage: stage.id, round: step.round, ...more },
      ...{ worker, verifiers, alternative: rivalsIn(run, stage, run.number) },
    };
  };
  const ids = sources.map(({ id }) => id);
  switch (stage.tasks) {
    case 'planned':
      return [];
    case 'cases':
      return batch ? copiesOf(mission, batch, step) : [];
    case 'one': {
      // The mission's id seeds the order, so that neither the plan nor who finished first can sway the judge.
      const order = (id: string): string => digest(12, mission.id, id);
      const compares = stage.picks ? ids.toSorted((a, b) => order(a).localeCompare(order(b))) : undefined;
      return [make(stage.id, stage.title, [], { compares })];
    }
    case 'angles':
      return stage.angles.map((angle, index) =>
        make(`${stage.id}-${index + 1}`, `${stage.title}: ${angle}`, [`Your angle: ${angle}.`]),
      );
    case 'replies':
      return sources.map(({ id, title, worker }) =>
        make(
          `${id}.${stage.id}-${step.round}`,
          `${stage.title} ${step.round}: ${title}`,
          [`You speak for "${id}". This is round ${step.round} of at most ${stage.rounds}.`],
          {
            worker: findMember(mission, worker)?.id,
          },
        ),
      );
    case 'merge':
      return groupsOf(ids, stage.mergeBy).map((dependsOn, index, { length }) =>
        length === 1
          ? make(stage.id, stage.title, whatIsMerged(mission, batch, true), { dependsOn })
          : make(
              `${stage.id}-${step.round}-${index + 1}`,
              `${stage.title}: level ${step.round}, part ${index + 1}`,
              whatIsMerged(mission, batch, false),
              { dependsOn, partial: true },
            ),
      );
  }
}
