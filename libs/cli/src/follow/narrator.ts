import type { CheckResult, Message, MissionEvent, Missions, Result, Review } from '#client';
import { describeOutcome, excerptOf, remarksOn } from '../text/describe-checks.js';
import { VERIFICATION } from '../text/describe-mission.js';
import { count, hanging, lines, localTime, oneLine } from '../text/layout.js';

export interface Line {
  at: string;
  text: string;
  tone?: 'green' | 'red' | 'yellow' | 'cyan';
}

/** The parts of the log's events that are told. Stored events never lose or change a field. */
interface Told {
  planAccepted: { plan: { tasks: { id: string }[] } };
  attemptStarted: { task: string; attempt: number };
  reviewClosed: { review: string };
  baselineRequested: unknown;
  baselineFinished: unknown;
  approachChosen: { task: string; note: string };
  taskStuck: { task: string; state: string; obstacle: { reason: string } };
  taskCancelled: { task: string };
  resultPublished: { result: Pick<Result, 'text' | 'cycle' | 'unchanged' | 'verification'> };
  sleepStarted: { until: number | null; reason: string };
  missionWoke: { reason: string };
}

type Said = Omit<Line, 'at'> | undefined;

function describeBaseline(checks: CheckResult[], mission: string): Said {
  const details = checks.flatMap((check) => [
    `${oneLine(check.name, 160)}: ${describeOutcome(check)}`,
    ...excerptOf(check.fault ?? ''),
    ...remarksOn(check, mission),
  ]);
  const told = (title: string) => hanging('', lines(`Baseline: ${title}`, ...details));
  if (checks.some(({ fault }) => fault)) return { text: told('the environment is broken'), tone: 'red' };
  if (checks.some(({ passed }) => !passed))
    return { text: told('some checks fail before any change'), tone: 'yellow' };
  return { text: told(checks.length > 0 ? 'the checks pass before any change' : 'the setup works') };
}

/** Its summary names any check that a broken environment kept from running. */
function describeReview(
  { task, attempt, outcome, summary, override, checkResults, panel }: Review,
  mission: string,
): Said {
  const subject = task === null ? 'The deliverable' : `Task ${task}, attempt ${attempt},`;
  if (outcome === 'void') return undefined;
  const remarks = checkResults.flatMap((check) => remarksOn(check, mission));
  if (outcome === 'passed') {
    const by = override
      ? `by override of ${override.by}`
      : `verified by ${panel.map(({ agent }) => agent).join(' and ')}`;
    return { text: hanging('', lines(`${subject} passed: ${by}`, ...remarks)), tone: 'green' };
  }
  const excerpt = excerptOf(checkResults.find(({ passed }) => !passed)?.output ?? '');
  return {
    text: hanging(`${subject} was ${outcome ?? 'reopened'}. `, lines(summary, ...excerpt, ...remarks)),
    tone: outcome === 'rejected' ? 'red' : 'yellow',
  };
}

/** Tells what has happened in a mission, each thing once. It reads the log, since states in between are skipped. */
export class Narrator {
  private readonly tellers: { [Type in keyof Told]: (data: Told[Type]) => Said | Promise<Said> } = {
    planAccepted: ({ plan: { tasks } }) => ({
      text: `Plan accepted, with ${count(tasks.length, 'task')}: ${tasks.map(({ id }) => id).join(', ')}`,
    }),
    attemptStarted: ({ task, attempt }) => ({ text: `Task ${task}, attempt ${attempt}, started` }),
    reviewClosed: async ({ review }) =>
      describeReview(await this.missions.review(this.id, review, { signal: this.signal }), this.id),
    baselineRequested: () => ({ text: 'Trying the setup and the checks on the untouched files' }),
    baselineFinished: async () =>
      describeBaseline((await this.missions.baseline(this.id, { signal: this.signal })) ?? [], this.id),
    approachChosen: ({ task, note }) => ({
      text: `The approach of task ${task} was chosen: ${oneLine(note, 400)}`,
      tone: 'green',
    }),
    taskStuck: ({ task, state, obstacle }) => ({
      text: `Task ${task} ${state === 'failed' ? 'failed' : 'is blocked'}: ${oneLine(obstacle.reason, 400)}`,
      tone: 'red',
    }),
    taskCancelled: ({ task }) => ({ text: `Task ${task} was dropped`, tone: 'yellow' }),
    resultPublished: ({ result: { cycle, unchanged, verification, text } }) =>
      this.inCycles
        ? {
            text: `Cycle ${cycle} (${VERIFICATION[verification]}): ${unchanged ? 'nothing changed' : hanging('', text)}`,
            tone: 'green',
          }
        : undefined,
    sleepStarted: ({ until, reason }) => ({
      text: `Asleep until ${until === null ? 'a message or a signal' : localTime(new Date(until).toISOString())}: ${oneLine(reason)}`,
    }),
    missionWoke: ({ reason }) => ({ text: `Awake. ${oneLine(reason)}` }),
  };
  private cursor?: string;
  private lastMessage?: string;
  private inCycles = false;

  constructor(
    private readonly missions: Missions,
    private readonly id: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Leaves untold what came before this cursor. */
  async skipTo(cursor: string): Promise<void> {
    this.cursor = cursor;
    for await (const { id } of this.newestMessages()) {
      this.lastMessage = id;
      break;
    }
  }

  /** @param inCycles Whether results are interim ones. A final result is printed at the end instead. */
  async news(inCycles: boolean): Promise<Line[]> {
    this.inCycles = inCycles;
    const told = await Promise.all([this.newEvents(), this.newMessages()]);
    return told.flat().sort((a, b) => a.at.localeCompare(b.at));
  }

  private async newEvents(): Promise<Line[]> {
    const told: Line[] = [];
    const options = { after: this.cursor, types: Object.keys(this.tellers), signal: this.signal };
    for await (const event of this.missions.events(this.id, options)) {
      this.cursor = event.cursor;
      const said = await this.tell(event);
      if (said) told.push({ ...said, at: event.at });
    }
    return told;
  }

  private tell({ type, data }: MissionEvent): Said | Promise<Said> {
    return this.tellers[type as keyof Told](data as never);
  }

  private async newMessages(): Promise<Line[]> {
    const fresh: Message[] = [];
    for await (const message of this.newestMessages()) {
      if (message.id === this.lastMessage) break;
      fresh.push(message);
    }
    this.lastMessage = fresh[0]?.id ?? this.lastMessage;
    // The other reports repeat what the events or the prompts have said.
    return fresh
      .filter(({ to, kind, report }) => to === 'user' && (kind !== 'report' || report === 'progress'))
      .map(({ at, from, kind, text }): Line => ({
        at,
        text: hanging(`${kind === 'report' ? 'Report' : from.id}: `, text),
        tone: 'cyan',
      }))
      .reverse();
  }

  private newestMessages(): AsyncIterable<Message> {
    return this.missions.conversation(this.id, { newestFirst: true, signal: this.signal });
  }
}
