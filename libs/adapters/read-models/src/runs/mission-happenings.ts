import {
  type Actor,
  type Mission,
  type MissionEvent,
  type Request,
  type SettingChanges,
  describeOrigin,
} from '#domain';
import { ENGINE, type Happening } from './documents.js';
import { countOf, listTasks, nameOf, subjectOf, workHappening, sizeOf } from './work-happenings.js';

const SETTINGS: Partial<Record<string, string>> = {
  qualitySignals: 'quality signals',
  deadline: 'end date',
  reportEverySeconds: 'report interval',
} satisfies Partial<Record<keyof SettingChanges, string>>;
const LIST = new Intl.ListFormat('en-GB');

function asked(request: Request, mission: Mission, from: Actor): Happening {
  const about = { kind: 'request', from, request: request.id } as const;
  if (request.kind === 'plan') {
    const title = `${nameOf(mission, from.id)} proposed a plan of ${sizeOf(request.plan)}`;
    return { ...about, title, text: listTasks(request.plan) };
  }
  if (request.kind === 'action')
    return { ...about, tool: request.tool, title: `${request.tool} needs approval`, text: request.arguments };
  return { ...about, task: 'task' in request ? request.task : undefined, text: request.question };
}

function answered(request: Request | undefined, answer: string): string | undefined {
  if (answer === 'answered') return undefined;
  if (request?.kind === 'plan')
    return answer === 'approved' ? 'Approved the plan' : 'Did not approve the plan';
  return answer === 'approved' ? 'Allowed the action' : 'Denied the action';
}

/** What an event of the mission itself adds to the feed, if anything. */
export function missionHappening(
  event: MissionEvent,
  { before, after }: { before: Mission | undefined; after: Mission },
  actor: Actor,
): Happening | undefined {
  const notice = (title: string, more?: Partial<Happening>): Happening => ({
    ...{ kind: 'notice', from: actor, title },
    ...more,
  });
  const seated = (thread: string): string => {
    const { agent, task } = after.seats.get(thread) ?? {};
    return `${nameOf(after, agent)}${task === undefined ? '' : ` on ${subjectOf(after, task)}`}`;
  };
  switch (event.type) {
    case 'missionStarted':
      return { kind: 'goal', from: actor, agent: event.spec.team.lead, text: event.spec.goal };
    case 'messageSent':
      return {
        kind: 'message',
        from: event.message.from,
        thread: event.message.thread,
        text: event.message.text,
      };
    case 'messageBounced': {
      const { thread = '', text } = before?.messages.find(({ id }) => id === event.message) ?? {};
      const title = `A message did not reach ${seated(thread) || 'its recipient'}, whose thread had ended`;
      return notice(title, { from: ENGINE, ok: false, thread, text });
    }
    case 'requestOpened':
      return asked(event.request, after, actor);
    case 'requestClosed': {
      if (event.answer === 'withdrawn') return undefined;
      const request = before?.requests.get(event.request);
      return {
        ...{ kind: 'answer', from: actor, request: event.request, ok: event.answer !== 'rejected' },
        thread: request && 'thread' in request ? request.thread : after.leader,
        title: answered(request, event.answer),
        text: event.text,
      };
    }
    case 'reportIssued':
      // A decision's report repeats its request.
      return event.kind === 'decision' ? undefined : { kind: 'report', from: ENGINE, text: event.text };
    case 'resultPublished': {
      const { text, review, verification, unchanged } = event.result;
      const from: Actor = { kind: 'agent', id: after.spec.team.lead };
      const title = `${unchanged ? 'Nothing new' : 'Result'}, ${verification}`;
      return { kind: 'result', from, review, ok: verification === 'verified', title, text };
    }
    case 'settingsChanged':
      return notice(
        `Changed the ${LIST.format(Object.keys(event.changes).map((name) => SETTINGS[name] ?? name))}`,
      );
    case 'leadChanged':
      return notice(`${nameOf(after, event.agent)} took over the lead`, { agent: event.agent });
    case 'memberJoined': {
      const { member, replaces } = event;
      const place =
        replaces === undefined ? 'joined the team' : `took the place of ${nameOf(after, replaces)}`;
      return notice(`${member.name} ${replaces === member.id ? 'has new settings' : place}`, {
        agent: member.id,
      });
    }
    case 'missionCopied':
      return notice(describeOrigin(event.origin));
    case 'missionPaused':
      return notice('Paused the mission');
    case 'missionResumed':
      return notice('Resumed the mission');
    case 'missionReopened':
      return notice('Took the mission up again');
    case 'sleepStarted':
      return notice('The mission went to sleep', { text: event.reason });
    case 'missionWoke':
      return notice(`The mission woke${event.lateMs === undefined ? '' : ', late'}`, { text: event.reason });
    case 'budgetRenewed':
      return notice('The budget was renewed', { from: ENGINE });
    case 'threadAdmitted': {
      const { thread, role, brief } = event.admission;
      return brief === undefined
        ? undefined
        : notice(`${seated(thread)} was brought in as a ${role}`, { thread, text: brief });
    }
    case 'worldEdited':
      return notice('Set the simulated environment');
    case 'worldActedOn':
      return notice(`${nameOf(after, actor.id)} acted on the simulated environment`, { text: event.action });
    case 'worldEventHappened':
      return notice(`Event in the simulated environment: ${event.event.name}`, {
        from: ENGINE,
        text: event.problem ?? event.event.data,
        ok: event.problem === undefined,
      });
    case 'populationSet':
      return notice('Set the simulated population');
    case 'pollOpened': {
      const { thread, personas, questions } = event.poll;
      return notice(`${seated(thread)} asked ${countOf(personas.length, 'simulated persona')}`, {
        thread,
        text: questions.map(({ text }) => `- ${text}`).join('\n'),
      });
    }
    case 'helperEnded': {
      const { thread, ok, text } = event;
      return notice(`${seated(thread)} ${ok ? 'has finished helping' : 'could not help'}`, {
        thread,
        ok,
        text,
      });
    }
    case 'turnAbortRequested':
      return notice(`Ended the turn of ${seated(event.thread)}`, { thread: event.thread });
    case 'threadKilled':
      // The engine's own tidying up, as when a review or the mission closes, is nobody's news.
      return event.reason.startsWith('killed by')
        ? notice(`Ended the thread of ${seated(event.thread)}`, { thread: event.thread, text: event.reason })
        : undefined;
    default:
      return workHappening(event, after, actor);
  }
}
