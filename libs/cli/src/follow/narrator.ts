import type { Message, Mission, MissionEvent, Missions, Result } from '#client';

import { VERIFICATION } from '../text/describe-mission.js';
import { CROWD, describeChoice, type Choice } from '../text/describe-protocol.js';
import { count, firstFew, hanging, lines, localTime, oneLine } from '../text/layout.js';
import { Crowds } from './crowds.js';
import { describeBaseline, describeReview, type Said } from './tell-checks.js';
import { describeActor } from '../text/describe-actor.js';

export type Line = NonNullable<Said> & { at: string };

/** The parts of the log's events that are told. Stored events never lose or change a field. */
interface Told {
  planAccepted: {
    plan: {
      tasks: { id: string }[];
      protocol?: Omit<Choice, 'name' | 'stages'> & { definition: Pick<Choice, 'name' | 'stages'> };
      batch?: { cases: unknown[] };
    };
  };
  stageStarted: {
    step: { stage: string; round: number; skipped?: true; note?: string };
    tasks: { id: string }[];
  };
  pollOpened: { poll: { id: string; kind: string; personas: unknown[] } };
  worldEventHappened: { event: { name: string }; problem?: string };
  attemptStarted: { task: string; attempt: number };
  reviewOpened: { review: string; submission: { task?: string } };
  reviewClosed: { review: string; outcome: string; override?: unknown };
  baselineRequested: unknown;
  baselineFinished: unknown;
  approachChosen: { task: string; note: string };
  taskStuck: { task: string; state: string; obstacle: { reason: string } };
  taskCancelled: { task: string };
  resultPublished: { result: Pick<Result, 'text' | 'cycle' | 'unchanged' | 'verification'> };
  sleepStarted: { until: number | null; reason: string };
  missionWoke: { reason: string };
}

/** Tells what has happened in a mission, each thing once. It reads the log, since states in between are skipped. */
export class Narrator {
  private readonly tellers: { [Type in keyof Told]: (data: Told[Type]) => Said | Promise<Said> } = {
    planAccepted: ({ plan: { tasks, protocol, batch } }) => {
      const size = [
        tasks.length > 0 &&
          `${count(tasks.length, 'task')}: ${firstFew(
            tasks.map(({ id }) => id),
            CROWD,
          ).join(', ')}`,
        batch && count(batch.cases.length, 'case'),
      ].filter(Boolean);
      if (protocol) this.crowds.reset();
      return {
        text: lines(
          `Plan accepted${size.map((part) => `, with ${part}`).join('')}`,
          protocol && describeChoice({ ...protocol, ...protocol.definition }),
        ),
      };
    },
    stageStarted: ({ step: { stage, round, skipped, note }, tasks }) => {
      this.crowds.add(tasks);
      if (skipped) return { text: `Stage ${stage} is skipped. ${note ?? ''}` };
      const size = tasks.length > 1 ? `, with ${count(tasks.length, 'task')}` : '';
      return {
        text: `${note ? `${note} ` : ''}Stage ${stage}${round > 1 ? `, round ${round},` : ''} began${size}`,
      };
    },
    pollOpened: ({ poll: { id, kind, personas } }) => ({
      text: `Simulated ${kind} ${id} asks ${count(personas.length, 'made-up persona')}`,
    }),
    worldEventHappened: ({ event, problem }) => ({
      text: `Simulated event: ${oneLine(event.name)}${problem ? `. Its changes were not made: ${oneLine(problem)}` : ''}`,
      tone: problem ? 'yellow' : undefined,
    }),
    attemptStarted: ({ task, attempt }) =>
      this.crowds.has(task) ? undefined : { text: `Task ${task}, attempt ${attempt}, started` },
    reviewOpened: ({ review, submission: { task = null } }) => {
      if (this.crowds.has(task)) this.crowdReviews.add(review);
      return undefined;
    },
    reviewClosed: async ({ review: id, outcome, override }) => {
      const passed = outcome === 'passed' && !override;
      // A query for each of a crowd's reviews would leave the story ever further behind.
      if (this.crowdReviews.delete(id) && (passed || this.crowds.untold)) return undefined;
      const review = await this.missions.review(this.id, id, { signal: this.signal });
      return passed && this.crowds.has(review.task)
        ? undefined
        : this.setback(review.task, describeReview(review, this.id));
    },
    baselineRequested: () => ({ text: 'Trying the setup and the checks on the untouched files' }),
    baselineFinished: async () =>
      describeBaseline((await this.missions.baseline(this.id, { signal: this.signal })) ?? [], this.id),
    approachChosen: ({ task, note }) => ({
      text: `The approach of task ${task} was chosen: ${oneLine(note, 400)}`,
      tone: 'green',
    }),
    taskStuck: ({ task, state, obstacle }) =>
      this.setback(task, {
        text: `Task ${task} ${state === 'failed' ? 'failed' : 'is blocked'}: ${oneLine(obstacle.reason, 400)}`,
        tone: 'red',
      }),
    taskCancelled: ({ task }) => this.setback(task, { text: `Task ${task} was dropped`, tone: 'yellow' }),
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
  private readonly crowds = new Crowds();
  private readonly crowdReviews = new Set<string>();
  private cursor?: string;
  private lastMessage?: string;
  private hindrance: string | null = null;
  /** Whether results are interim ones. A final result is printed at the end instead. */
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

  async news(mission: Mission): Promise<Line[]> {
    this.inCycles = mission.untilStopped;
    const at = new Date().toISOString();
    const progress = this.crowds.progress(mission).map((text) => ({ at, text }));
    // No event tells that a pool has no worker.
    const hindrance = ['planning', 'running'].includes(mission.status) ? mission.reason : null;
    if (hindrance !== null && hindrance !== this.hindrance) progress.push({ at, text: hindrance });
    this.hindrance = hindrance;
    const told = await Promise.all([this.newEvents(), this.newMessages()]);
    return [...told.flat().sort((a, b) => a.at.localeCompare(b.at)), ...progress];
  }

  private setback(task: string | null, said: Said): Said {
    if (!said || !this.crowds.has(task)) return said;
    const text = this.crowds.setback(said.text, this.id);
    return text === undefined ? undefined : { ...said, text };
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
        text: hanging(`${kind === 'report' ? 'Report' : describeActor(from)}: `, text),
        tone: 'cyan',
      }))
      .reverse();
  }

  private newestMessages(): AsyncIterable<Message> {
    return this.missions.conversation(this.id, { newestFirst: true, signal: this.signal });
  }
}
