import { tasksOfStage, type Mission, type ProtocolChoice, type Stage } from '#domain';

export interface ProtocolView extends Omit<ProtocolChoice, 'definition'> {
  name: string;
  stages: (Pick<Stage, 'id' | 'title'> & {
    state: 'waiting' | 'running' | 'done' | 'skipped';
    rounds: number;
    tasks: number;
    done: number;
    note?: string;
  })[];
}

export function choiceView({
  definition: { name, stages },
  why,
  verification,
  stop,
}: ProtocolChoice): ProtocolView {
  return {
    name,
    why,
    verification,
    stop,
    stages: stages.map(({ id, title }) => ({ id, title, state: 'waiting', rounds: 0, tasks: 0, done: 0 })),
  };
}

export function protocolView(mission: Mission): ProtocolView | null {
  if (!mission.protocol) return null;
  const { steps, finished } = mission.protocol;
  const view = choiceView(mission.protocol);
  for (const stage of view.stages) {
    const index = steps.findLastIndex((step) => step.stage === stage.id);
    const [step, next] = index < 0 ? [] : steps.slice(index);
    const tasks = tasksOfStage(mission, stage.id);
    stage.tasks = tasks.length;
    stage.done = tasks.filter(({ result }) => result).length;
    if (!step) continue;
    stage.rounds = step.round;
    stage.state = step.skipped ? 'skipped' : (next ?? finished) ? 'done' : 'running';
    stage.note = step.skipped ? step.note : next?.skipped ? undefined : next?.note;
  }
  return view;
}
