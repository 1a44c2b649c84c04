import type { Mission, PersonRequest, Plan } from '#client';
import { describeChoice } from './describe-protocol.js';
import { count, dollars, hanging, indent, lines, oneLine, section, table } from './layout.js';
import { spelledOut } from './safe-text.js';

/** Tasks of one stage can run at once. Those of earlier plans are not in this one, and add no stage. */
function stagesOf(tasks: Plan['tasks']): string[][] {
  const stages: string[][] = [];
  for (let left = tasks; left.length > 0;) {
    const waiting = new Set(left.map(({ id }) => id));
    const ready = left.filter(({ dependsOn }) => !dependsOn.some((id) => waiting.has(id)));
    const stage = ready.length > 0 ? ready : left;
    stages.push(stage.map(({ id }) => id));
    left = left.filter((task) => !stage.includes(task));
  }
  return stages;
}

function describeTask({
  id,
  title,
  brief,
  worker,
  verifiers,
  dependsOn,
  criteria,
  checks,
  scope,
  alternative,
  stage,
}: Plan['tasks'][number]): string {
  const details = lines(
    `${dependsOn.length > 0 ? `after ${dependsOn.join(', ')}; ` : ''}by ${worker}, verified by ${verifiers.join(', ')}`,
    oneLine(brief, 300),
    alternative !== null && `one way to: ${oneLine(alternative)}`,
    scope && `may change only: ${oneLine(scope.join(', '))}`,
    ...criteria.map((text) => hanging('done when: ', text)),
    ...checks.map((command) => hanging('check: ', spelledOut(command))),
  );
  return `${id}${stage === null ? '' : ` (stage ${stage})`}: ${oneLine(title)}\n${indent(details)}`;
}

function describePlan({ tasks, criteria, options, specialists, estimate, protocol, cases }: Plan): string {
  return lines(
    protocol && describeChoice(protocol),
    cases !== null && `Batch: the first task is done once for each of ${count(cases, 'case')}`,
    tasks.length > 1 &&
      `Order: ${stagesOf(tasks)
        .map((ids) => ids.join(' + '))
        .join(' → ')}`,
    section('Tasks', tasks.map(describeTask)),
    section(
      'Criteria',
      criteria.map((text) => hanging('- ', text)),
    ),
    section(
      'Other options',
      options.map(({ title, summary }) => hanging('- ', `${title}: ${summary}`)),
    ),
    section(
      'Specialists, for this mission only',
      specialists.map(({ id, role, model, position, instructions }) =>
        hanging('- ', `${id} (${role}, ${model}): ${position}\n${instructions}`),
      ),
    ),
    `Rough estimate: ${count(estimate.tokens, 'token')}, ${dollars(estimate.usd)}`,
  );
}

/** All that a person needs in order to decide. An action's arguments are shown whole, as the model wrote them. */
export function describeRequest({ id, plan, action, text, task, suggestions }: PersonRequest): {
  title: string;
  body: string;
} {
  if (plan) return { title: `A plan needs approval (${id})`, body: describePlan(plan) };
  if (action) {
    return {
      title: `An action of ${action.risk} risk needs approval (${id})`,
      body: `${action.tool} ${spelledOut(action.arguments)}`,
    };
  }
  return {
    title: `A question${task ? ` about task ${task}` : ''} (${id})`,
    body: lines(
      text,
      section(
        'Suggested answers',
        suggestions.map((answer) => hanging('- ', answer)),
      ),
    ),
  };
}

function commandsFor({ id, status, waitingFor, requests }: Mission): string[][] {
  const rulings = requests.flatMap(({ id: request, kind }) =>
    kind === 'plan' || kind === 'action'
      ? [
          [`approve ${id} ${request}`, `allow the ${kind}`],
          [`reject ${id} ${request} --comment TEXT`, kind === 'plan' ? 'send it back' : 'refuse it'],
        ]
      : [[`answer ${id} TEXT --request ${request}`, 'answer']],
  );
  if (status === 'paused') return [...rulings, [`resume ${id}`, 'end the pause']];
  if (waitingFor === 'budget') return [[`set ${id} --budget-usd USD --budget-tokens N`, 'raise either cap']];
  return rulings.length > 0 ? rulings : [[`resume ${id}`, 'try again now']];
}

/** The commands by which a held mission goes on. */
export function nextSteps(mission: Mission, wait = `wait ${mission.id}`): string {
  const rows = [...commandsFor(mission), [`stop ${mission.id}`, 'give up'], [wait, 'then follow it again']];
  return `To go on:\n${indent(table(rows.map(([command = '', effect = '']) => [`musterlog ${command}`, `# ${effect}`])))}`;
}
