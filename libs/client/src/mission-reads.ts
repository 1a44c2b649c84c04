import type { Readable } from 'node:stream';
import { found } from './errors.js';
import type { CostDimension, MissionStatus } from './generated/inputs.js';
import type {
  ChangedFile,
  CheckResult,
  Cost,
  Delta,
  LiveThread,
  Message,
  MissionEvent,
  MissionState,
  MissionSummary,
  Review,
  Source,
  Task,
} from './generated/objects.js';
import { pagesOf } from './mission-pages.js';
import type { CallOptions } from './options.js';
import { subscribe } from './subscribe.js';
import { allPages, route, type Page, type Transport } from './transport.js';
import { allOf } from './all-of.js';

/** A mission, with every task of its present cycle. */
export type Mission = MissionState & { tasks: Task[] };

export interface EventOptions extends CallOptions {
  /** An event's, a mission's or a receipt's cursor. From the start by default. */
  after?: string;
  /** Only events of these types. */
  types?: string[];
  /** Only those of this kind of aggregate, such as `mission`, or of this thread. */
  aggregate?: string;
  /** Only those by this kind of actor, such as `person`, or by the one with this id. */
  actor?: string;
  task?: string;
  /** Positions, both included. */
  from?: number;
  to?: number;
  /** Only those whose data holds this text, in any case. */
  containing?: string;
}

export function hasEnded({ status }: Pick<Mission, 'status'>): boolean {
  return ['delivered', 'answered', 'failed', 'stopped'].includes(status);
}

/** Whether it waits or is paused. `reason` says for what. */
export function isHeld({ status }: Pick<Mission, 'status'>): boolean {
  return status === 'waiting' || status === 'paused';
}

/** Reads see every command that was accepted before them. An unknown id throws `NOT_FOUND`. */
export class MissionReads {
  constructor(protected readonly transport: Transport) {}

  async get(id: string, options?: CallOptions): Promise<Mission> {
    const { mission } = await this.transport.query('mission', { id }, options);
    return this.withAllTasks(found(mission, 'mission', id), options);
  }

  /** Newest first. `team` is a stored team's id or name. */
  list({
    status,
    team,
    signal,
  }: { status?: MissionStatus[]; team?: string } & CallOptions = {}): AsyncIterable<MissionSummary> {
    return allPages(
      async (after) => (await this.transport.query('missions', { status, team, after }, { signal })).missions,
    );
  }

  /** The events so far, of the mission and of its threads. */
  events(id: string, { after, signal, ...filter }: EventOptions = {}): AsyncIterable<MissionEvent> {
    return pagesOf(
      id,
      (after) => this.transport.query('events', { ...filter, id, after }, { signal }),
      after,
    );
  }

  /** Messages and reports, oldest first by default. */
  conversation(
    id: string,
    { newestFirst, signal }: { newestFirst?: boolean } & CallOptions = {},
  ): AsyncIterable<Message> {
    const first = newestFirst ? 20 : 500; // Who starts at the end seldom reads far.
    return pagesOf(id, (after) =>
      this.transport.query('conversation', { id, newestFirst, first, after }, { signal }),
    );
  }

  costs(id: string, { by, signal }: { by: CostDimension } & CallOptions): AsyncIterable<Cost> {
    return pagesOf(id, (after) => this.transport.query('costs', { id, by, after }, { signal }));
  }

  async review(id: string, review: string, options?: CallOptions): Promise<Review> {
    const { mission } = await this.transport.query('review', { id, review }, options);
    return found(found(mission, 'mission', id).review, 'review', review);
  }

  /** Oldest first. */
  reviews(id: string, options?: CallOptions): AsyncIterable<Review> {
    return pagesOf(id, (after) => this.transport.query('reviews', { id, after }, options));
  }

  /** The checks on the untouched files. Null until they have run. */
  async baseline(id: string, options?: CallOptions): Promise<CheckResult[] | null> {
    const { mission } = await this.transport.query('baseline', { id }, options);
    return found(mission, 'mission', id).baseline;
  }

  /** A check's whole output, by its result's `log`. */
  async checkLog(id: string, log: string, options?: CallOptions): Promise<string> {
    return (await this.transport.download(route(['missions', id, 'logs', log]), options)).content.toString();
  }

  /** The pages that its agents fetched, or tried to. */
  sources(id: string, options?: CallOptions): AsyncIterable<Source> {
    return pagesOf(id, (after) => this.transport.query('sources', { id, after }, options));
  }

  /** The text that quotations are checked against. */
  async sourceText(id: string, source: string, options?: CallOptions): Promise<string> {
    return (
      await this.transport.download(route(['missions', id, 'sources', source]), options)
    ).content.toString();
  }

  /** The files that `patch` changes, by path. */
  changedFiles(id: string, options?: CallOptions): AsyncIterable<ChangedFile> {
    return allPages(async (after) => {
      const { mission } = await this.transport.query('changedFiles', { id, after }, options);
      return found(mission?.changes ?? null, 'mission', id).files;
    });
  }

  /** One file of the latest result, or else of the verified work so far. */
  async file(
    id: string,
    path: string,
    { snapshot, signal }: { snapshot?: string } & CallOptions = {},
  ): Promise<Buffer> {
    const from = route(['missions', id, 'files', ...path.split('/')], { snapshot });
    return (await this.transport.download(from, { signal })).content;
  }

  /** A git patch from the files that it began with to `snapshot`: its latest result, or else the verified work so far. */
  async patch(id: string, options?: CallOptions): Promise<{ patch: Buffer; snapshot: string }> {
    const { content, headers } = await this.transport.download(
      route(['missions', id, 'changes.patch']),
      options,
    );
    return { patch: content, snapshot: String(headers['musterlog-snapshot']) };
  }

  /** What each open thread does now. */
  async liveThreads(id: string, options?: CallOptions): Promise<LiveThread[]> {
    const { mission } = await this.transport.query('liveThreads', { id }, options);
    return found(mission, 'mission', id).liveThreads;
  }

  /** A tar archive of the latest result's files, or else of the verified work so far. See `unpackFolder`. */
  workspace(id: string, { signal }: CallOptions = {}): Promise<Readable> {
    const path = `/missions/${encodeURIComponent(id)}/workspace.tar`;
    return this.transport.retrying(() => this.transport.send(path, { signal }), signal);
  }

  /** The mission now, and after each change. States may be skipped or repeated. It never ends by itself. */
  async *watch(
    id: string,
    { statusOnly, ...options }: CallOptions & { statusOnly?: boolean } = {},
  ): AsyncIterable<Mission> {
    for await (const data of subscribe(
      this.transport,
      'missionChanged',
      () => ({ id, statusOnly }),
      options.signal,
    )) {
      yield await this.withAllTasks(data.missionChanged, options);
    }
  }

  /** Every event after the cursor, with no gap and no duplicate, across reconnections. It never ends by itself. */
  async *watchEvents(
    id: string,
    { after, signal, ...filter }: EventOptions = {},
  ): AsyncIterable<MissionEvent> {
    for await (const data of subscribe(
      this.transport,
      'missionEvents',
      () => ({ ...filter, id, after }),
      signal,
    )) {
      after = data.missionEvents.cursor;
      yield data.missionEvents;
    }
  }

  /** Replies as models write them. Pieces may be lost. It never ends by itself. */
  async *watchDeltas(id: string, { signal }: CallOptions = {}): AsyncIterable<Delta> {
    for await (const data of subscribe(this.transport, 'missionDeltas', () => ({ id }), signal)) {
      yield data.missionDeltas;
    }
  }

  /** The mission once it has ended, waits or is paused. */
  async wait(id: string, options?: CallOptions): Promise<Mission> {
    for await (const mission of this.watch(id, { ...options, statusOnly: true })) {
      if (hasEnded(mission) || isHeld(mission)) return mission;
    }
    return this.get(id, options);
  }

  private async withAllTasks(
    { tasks, ...state }: MissionState & { tasks: Page<Task> },
    options?: CallOptions,
  ): Promise<Mission> {
    const { id, cycle } = state;
    const all = pagesOf(id, async (after) =>
      after === undefined
        ? { mission: { page: tasks } }
        : this.transport.query('tasks', { id, cycle, after }, options),
    );
    return { ...state, tasks: await allOf(all) };
  }
}
