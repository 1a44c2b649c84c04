import { subjectTerms } from '../../lessons/likeness.js';
import {
  indexOfStage,
  isEarly,
  isFolded,
  runningProtocol,
  stageOf,
  tasksOfStage,
  type ProtocolRun,
  type Stage,
  type Step,
} from '../../protocols/index.js';
import { isCandidate } from '../approaches.js';
import { taskOf, tasksIn, unfinishedTasks } from '../lookups.js';
import type { Mission, Task } from '../state.js';
import type { MissionDecision } from './decision.js';
import { keepApproach } from './leading.js';
import { tasksFor, newcomerFor } from './stage-tasks.js';

/** A reply with a smaller share of words that nobody has used says nothing new, whatever its Worker thinks. */
const NEW_WORDS = 0.1;

function resultsOf(mission: Mission, stage: string | undefined, round?: number): Task[] {
  return tasksOfStage(mission, stage ?? '', round).filter(({ state }) => state === 'done');
}

function isOver(mission: Mission, stage: Stage, step: Step): boolean {
  if (unfinishedTasks(mission).some((task) => stageOf(mission, task.id) && !isEarly(mission, task)))
    return false;
  const least = stage.tasks === 'planned' ? stage.least : 1;
  return step.skipped ?? resultsOf(mission, stage.id, step.round).length >= least;
}

function saysNothingNew(mission: Mission, { result, dependsOn }: Task): boolean {
  const said = subjectTerms(dependsOn.map((id) => taskOf(mission, id).result?.summary).join('\n'));
  const words = subjectTerms(result?.summary ?? '');
  return result?.nothingNew ?? words.difference(said).size <= words.size * NEW_WORDS;
}

function begin(
  decision: MissionDecision,
  stage: Stage,
  sources: Task[],
  step: Omit<Step, 'stage' | 'after'>,
): void {
  const { state } = decision;
  const after = tasksIn(state, 'done')
    .filter((task) => stageOf(state, task.id) && !isCandidate(task) && !isFolded(task))
    .map(({ id }) => id);
  const whole = { ...step, stage: stage.id, after };
  const member = stage.independent && !step.skipped ? newcomerFor(state, stage) : undefined;
  const tasks = step.skipped ? [] : tasksFor(state, stage, whole, sources, member);
  decision.emit({ type: 'stageStarted', step: whole, tasks, member });
}

function beginNext(
  decision: MissionDecision,
  stage: Stage | undefined,
  results: Task[],
  note?: string,
): void {
  if (!stage) return decision.emit({ type: 'protocolFinished' });
  const idle = stage.ifFindings
    ? results.every(({ result }) => result?.nothingNew)
    : needsSources(stage) && results.length === 0;
  if (idle)
    return begin(decision, stage, [], { round: 1, skipped: true, note: 'The stage before found nothing.' });
  begin(decision, stage, results, { round: 1, note });
}

const needsSources = ({ tasks, picks }: Stage): boolean => picks || tasks === 'replies' || tasks === 'merge';

function conclude(decision: MissionDecision, run: ProtocolRun, stage: Stage, step: Step): void {
  const { state } = decision;
  const { stages } = run.definition;
  const index = indexOfStage(run, stage.id);
  const results = resultsOf(state, stage.id, step.round);
  const again = { round: step.round + 1 };
  if (stage.tasks === 'merge' && results.length > 1) return begin(decision, stage, results, again);
  let note: string | undefined;
  if (stage.tasks === 'replies' && !step.skipped) {
    const spent = results.every((task) => saysNothingNew(state, task));
    if (!spent && step.round < stage.rounds)
      return begin(decision, stage, resultsOf(state, stages[index - 1]?.id), again);
    note = spent ? `Round ${step.round} said nothing new.` : `All ${stage.rounds} rounds are used.`;
  }
  const { pick = '', summary = '' } = results[0]?.result ?? {};
  const picked = state.tasks.get(pick);
  if (picked?.state === 'done' && isCandidate(picked)) keepApproach(decision, picked, summary);
  beginNext(decision, stages[index + 1], results, note);
}

/** Takes the protocol one step on, once all the work of its present step is verified. */
export function followProtocol(decision: MissionDecision): void {
  for (let run; (run = runningProtocol(decision.state));) {
    const step = run.steps.at(-1);
    const stage = run.definition.stages[indexOfStage(run, step?.stage)];
    if (!step || !stage) beginNext(decision, run.definition.stages[0], []);
    else if (isOver(decision.state, stage, step)) conclude(decision, run, stage, step);
    else return;
  }
}
