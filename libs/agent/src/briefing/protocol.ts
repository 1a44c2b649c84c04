import {
  allProtocols,
  candidatesFor,
  isFolded,
  mayFindNothing,
  runningProtocol,
  stageOf,
  stageToPlan,
  type Mission,
  type Protocol,
  type Stage,
  type Task,
} from '#domain';
import { bullets, numbered, paragraphs, section, untrusted } from './markdown.js';

const NAMED_CASES = 20;

function stageLine(stage: Stage): string {
  const { id, title, tasks, least, most, rounds, attempts } = stage;
  const source = {
    planned: `You plan ${most === undefined ? `${least} or more` : least === most ? least : `${least} to ${most}`} of its tasks`,
    cases: 'You plan one task, which is copied for each case',
    replies: `The engine runs up to ${rounds} rounds`,
  }[tasks as string];
  const rules = [
    stage.isolated && 'its tasks cannot see one another',
    stage.readOnly && 'it gives text, and changes no file',
    attempts !== undefined && `the mission fails after ${attempts} rejections`,
    stage.ifFindings && 'it is skipped if nothing was found',
  ];
  return `${id} (${title}): ${[source ?? 'The engine plans it', ...rules.filter(Boolean)].join('; ')}.`;
}

export function describeProtocol({ prompt, stages }: Protocol): string {
  return paragraphs(
    prompt,
    stages.length > 0 && 'Its stages, which run in this order:',
    numbered(stages.map(stageLine)),
  );
}

/** For the Leader's first message. */
export function protocolsSection({ spec, protocol }: Mission): string {
  if (protocol && !protocol.closed)
    return section(`Your protocol: ${protocol.definition.name}`, describeProtocol(protocol.definition));
  const chosen = allProtocols(spec.protocols).find(({ name }) => name === spec.protocol);
  if (chosen && !protocol)
    return section(`The user has chosen the protocol "${chosen.name}"`, describeProtocol(chosen));
  return section(
    'Protocols',
    bullets(allProtocols(spec.protocols).map(({ name, suits }) => `${name}: ${suits}`)),
  );
}

/** A batch's thousand tasks are counted, and only those that need the Leader are named. */
export function shownTasks(tasks: Task[]): Task[] {
  const stuck = tasks.filter(
    (task) => isFolded(task) && (task.state === 'blocked' || task.state === 'failed'),
  );
  return [...tasks.filter((task) => !isFolded(task)), ...stuck.slice(0, NAMED_CASES)];
}

export function progressOfProtocol(mission: Mission): string {
  const run = runningProtocol(mission);
  const folded = [...mission.tasks.values()].filter(isFolded);
  const counts = [...Map.groupBy(folded, ({ state }) => state)].map(
    ([state, { length }]) => `${length} ${state}`,
  );
  return paragraphs(
    counts.length > 0 && `Cases and partial merges: ${counts.join(', ')}.`,
    run && `The protocol "${run.definition.name}" is at its stage "${run.steps.at(-1)?.stage ?? ''}".`,
    stageToPlan(mission) && 'That stage waits for your tasks. Plan them with submit_plan.',
  );
}

/** What its stage asks of a task's Worker. */
export function stageRules(mission: Mission, task: Task): string {
  const stage = stageOf(mission, task.id);
  const letters = [...candidatesFor(task).keys()].join(', ');
  const isReply = stage?.tasks === 'replies';
  return paragraphs(
    section('Your case', task.case !== undefined && untrusted(task.case)),
    section(
      'How this task is done',
      stage?.readOnly &&
        'Whatever you usually do, write no file: your summary is the result, so give it in full. You may try things out, but changes to files are not kept.',
      stage?.isolated &&
        'Others do this stage at the same time. Work alone: you cannot see or write to them.',
      letters &&
        `The candidates are ${letters}. Read each with read_result, with and without \`diff\`. Hand in with \`pick\` set to the best one's letter.`,
      mayFindNothing(mission, task.id) &&
        `If you ${isReply ? 'have nothing new to say' : 'find nothing that needs mending'}, hand in with \`nothingNew\` set.`,
    ),
    section("The mission's criteria", letters && numbered(mission.criteria.map(({ text }) => text))),
  );
}
