import type { EventLog, StoredCommit } from '#core';
import {
  directoryDecider,
  foldCommit,
  known,
  missionDecider,
  scheduleDecider,
  type Commit,
  type Directory,
  type DirectoryEvent,
  type Mission,
  type MissionEvent,
  type Schedule,
  type ScheduleEvent,
  type DomainEvent,
} from '#domain';
import { projectDirectory } from '../directory/project-directory.js';
import type { CommitDocument } from '../documents.js';
import { memoryProjections } from '../memory/memory-projection.js';
import type { Changes } from './changes.js';
import { fit } from './fit.js';
import { Folds } from './folds.js';
import { Moment } from './moment.js';
import { projectDesk } from './project-desk.js';
import { projectMission } from './project-mission.js';
import { projectThread } from './project-thread.js';

const OWN_KINDS = ['mission', 'thread', 'schedule', 'directory', 'conversation'];
const COMMIT_BYTES = 8 * 1024 * 1024;

/** The task that one of a mission's own events is about. */
function taskOf(event: DomainEvent, { reviews, seats }: Mission): string | undefined {
  const { task, review, thread, admission } = event as {
    task?: string | { id: string };
    review?: string;
    thread?: string;
    admission?: { thread: string };
  };
  if (task !== undefined) return typeof task === 'string' ? task : task.id;
  return review === undefined
    ? seats.get(thread ?? admission?.thread ?? '')?.task
    : reviews.get(review)?.task;
}

function commitDocument(
  { commit, sequence, bytes }: StoredCommit,
  position: number,
  tasks: (string | undefined)[],
): CommitDocument {
  const { aggregate, version, actor, cause } = commit;
  const truncated = bytes > COMMIT_BYTES;
  const share = Math.floor(COMMIT_BYTES / commit.events.length);
  return {
    ...{ _id: sequence, owner: aggregate.ownerId, position, version, actor, cause, truncated },
    aggregate: { kind: aggregate.kind, id: aggregate.id },
    at: new Date(commit.at),
    events: commit.events.map(({ type, ...data }, index) => ({
      type,
      task: tasks[index],
      data: JSON.stringify(truncated ? fit(data, share) : data),
    })),
  };
}

/** Turns commits into changes to documents. */
export class Projection {
  private readonly missions: Folds<Mission, MissionEvent>;
  private readonly schedules: Folds<Schedule, ScheduleEvent>;
  private readonly directory: Folds<Directory, DirectoryEvent>;

  private readonly memory: ReturnType<typeof memoryProjections>;

  constructor(log: EventLog) {
    this.memory = memoryProjections(log);
    this.missions = new Folds(log, missionDecider);
    this.schedules = new Folds(log, scheduleDecider);
    this.directory = new Folds(log, directoryDecider);
  }

  /** Folding a long mission from its start may take longer than a transaction is allowed, so it is done first. */
  async prepare(batch: StoredCommit[]): Promise<void> {
    const commits = batch.map(({ commit }) => commit).filter(({ aggregate }) => aggregate.kind === 'mission');
    const byMission = Map.groupBy(commits, ({ aggregate }) => aggregate.id);
    await Promise.all(
      [...byMission.values()].flatMap(([first]) => (first ? this.missions.before(first) : [])),
    );
  }

  /** Any other kind of aggregate is passed over. */
  knows(kind: string): boolean {
    return OWN_KINDS.includes(kind) || Object.hasOwn(this.memory, kind);
  }

  async apply(stored: StoredCommit, position: number, changes: Changes): Promise<void> {
    const { commit, sequence } = stored;
    const { kind, id, ownerKind, ownerId } = commit.aggregate;
    const moment = new Moment(stored, changes);
    if (kind === 'conversation') {
      projectDesk(moment);
      return;
    }
    let tasks: (string | undefined)[] = [];
    if (kind === 'mission') {
      const mission = await projectMission(moment, await this.missions.before(commit));
      this.missions.remember(commit, mission);
      tasks = commit.events.map((event) => taskOf(event, mission));
    } else if (kind === 'thread') {
      await projectThread(moment);
      const { task } = await changes.update('threads', moment.key(id), () => ({}));
      tasks = commit.events.map(() => task ?? undefined);
    } else if (kind === 'schedule') await this.projectSchedule(moment);
    else if (kind === 'directory')
      this.directory.remember(commit, projectDirectory(moment, await this.directory.before(commit)));
    else await this.memory[kind]?.project(moment);
    changes.addCommit(commitDocument(stored, position, tasks));
    // A mission's files are uploaded before it starts.
    if (ownerKind === 'mission' && (kind !== 'knowledge' || (await changes.has('missions', ownerId))))
      await changes.update('missions', ownerId, () => ({ sequence, updatedAt: moment.at }));
  }

  forget(mission: string): void {
    for (const folds of [this.missions, ...Object.values(this.memory)]) folds?.forget(mission);
  }

  private async projectSchedule(moment: Moment): Promise<void> {
    const { changes, owner: id } = moment;
    const commit = moment.stored.commit as Commit<ScheduleEvent>;
    const before = await this.schedules.before(commit);
    const schedule = known(foldCommit(scheduleDecider, before, commit), `schedule ${id}`);
    this.schedules.remember(commit, schedule);
    const { timing, mission, createdBy, paused, deleted } = schedule;
    if (before) {
      await changes.update('schedules', id, () => ({ paused, deleted }));
      return;
    }
    changes.add('schedules', {
      ...{ _id: id, id, order: moment.nextOrder(), ...timing, createdBy, paused, deleted },
      goal: mission.goal,
      input: JSON.stringify(mission),
      createdAt: moment.at,
    });
  }
}
