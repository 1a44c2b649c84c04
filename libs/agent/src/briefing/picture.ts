import {
  describeRequest,
  formatUsd,
  hasToolkit,
  shorten,
  type Member,
  type Mission,
  type Task,
  tasksIn,
  isRemote,
} from '#domain';
import { bullets, fileList, numbered, paragraphs, section, untrusted } from './markdown.js';
import { baselineSection } from './repository.js';
import { progressOfProtocol, shownTasks } from './protocol.js';

/** Characters that the results in one message share. */
const RESULTS_ROOM = 60_000;

export function roster(mission: Mission): string {
  const { members, lead, defaultWorker, defaultVerifiers } = mission.spec.team;
  const line = (member: Member): string => {
    const { id, role, position, modes, speciality, mcpServers = [] } = member;
    const traits = [
      speciality,
      id !== lead && !modes.work && 'cannot change files or run commands',
      mission.spec.searchProblem &&
        hasToolkit(member, 'search') &&
        'unavailable, since web search is not set up',
      isRemote(member.model) &&
        'an outside agent, which sees only its brief and the files that the brief names by path',
      mcpServers.length > 0 && `has the tools of ${mcpServers.join(', ')}`,
    ].filter(Boolean);
    const about = traits.length > 0 ? ` (${traits.join('; ')})` : '';
    const isDefault = id === defaultWorker || defaultVerifiers.includes(id);
    return `${id}: ${id === lead ? 'the Leader' : `${isDefault ? 'default ' : ''}${role}`}${about}${position && `. ${position}`}`;
  };
  return section(
    'Team',
    bullets(members.map(line)),
    'One member can be on many tasks at once.',
    members.some(({ speciality }) => speciality) &&
      "Unless a task names its Verifiers, it goes to all who share its Worker's speciality.",
  );
}

export function taskLine({ id, title, state, attempts, dependsOn, worker, obstacle }: Task): string {
  const facts = [
    worker,
    `attempts: ${attempts}`,
    ...(dependsOn.length > 0 ? [`after ${dependsOn.join(', ')}`] : []),
  ];
  return `${id} is ${state}: ${title} (${facts.join('; ')})${obstacle ? `. ${shorten(obstacle.reason, 300)}` : ''}`;
}

/** Hand-offs are paths and a summary, never whole files. */
export function results(mission: Mission, tasks: Task[]): string {
  const room = Math.min(8000, Math.floor(RESULTS_ROOM / Math.max(1, tasks.length)));
  return paragraphs(
    ...tasks.map(({ id, title, result, review }) => {
      if (!result) return undefined;
      const changed = mission.reviews.get(review ?? '')?.changed?.slice(0, 30);
      const rest = result.summary.length > room && `This is cut short. read_result gives all of it.`;
      return paragraphs(
        `### ${id}: ${title}`,
        untrusted(shorten(result.summary, room)),
        rest,
        fileList(changed),
      );
    }),
  );
}

export const verifiedResults = (mission: Mission): string =>
  results(mission, shownTasks(tasksIn(mission, 'done')));

export function qualitySignals({ spec }: Mission): string {
  return section(
    'Preferences',
    spec.qualitySignals.length > 0 && 'The user likes these, but missing one fails nothing.',
    bullets(spec.qualitySignals),
  );
}

/** What people have told the Leader, apart from the messages with these ids. */
export function peoplesWords(mission: Mission, except: string[] = []): string {
  const said = mission.messages.filter(
    ({ id, from, to }) => from.kind !== 'agent' && to === 'leader' && !except.includes(id),
  );
  return section('What the user has said since', ...said.slice(-30).map(({ text }) => shorten(text, 4000)));
}

/** The engine's own account of the mission. The Leader relies on this, and not on its memory. */
export function picture(mission: Mission): string {
  const { spec, criteria, tasks, requests, spent, tally } = mission;
  const budget = `${formatUsd(spent.microUsd)} of ${formatUsd(spec.budget.microUsd)}, and ${spent.tokens} of ${spec.budget.tokens} tokens`;
  return paragraphs(
    section(
      'Mission criteria',
      numbered(criteria.map(({ text, source }) => `${text}${source === 'user' ? " (the user's)" : ''}`)),
    ),
    section('Checks that the merged result must pass', bullets(spec.checks)),
    baselineSection(mission),
    section('Plan', bullets(shownTasks([...tasks.values()]).map(taskLine)), progressOfProtocol(mission)),
    section('Waiting for a person', bullets([...requests.values()].map(describeRequest))),
    `Spent so far: ${budget}. Plans used: ${tally.rounds} of ${spec.team.limits.maxRounds}.`,
  );
}
