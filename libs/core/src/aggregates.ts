import {
  directoryDecider,
  missionDecider,
  scheduleDecider,
  threadDecider,
  type Directory,
  type DirectoryCommand,
  type DirectoryEvent,
  type Mission,
  type MissionCommand,
  type MissionEvent,
  type Schedule,
  type ScheduleCommand,
  type ScheduleEvent,
  type Thread,
  type ThreadCommand,
  type ThreadEvent,
} from '#domain';
import { CommandHandler } from './command-handler.js';
import type { EventLog, StoredCommit } from './ports/event-log.js';

/** One command handler for each kind of aggregate. A process has one of these. */
export class Aggregates {
  readonly missions: CommandHandler<Mission, MissionCommand, MissionEvent>;
  readonly threads: CommandHandler<Thread, ThreadCommand, ThreadEvent>;
  readonly schedules: CommandHandler<Schedule, ScheduleCommand, ScheduleEvent>;
  readonly directory: CommandHandler<Directory, DirectoryCommand, DirectoryEvent>;

  constructor(log: EventLog, clock?: () => number) {
    this.missions = new CommandHandler(log, missionDecider, clock);
    this.threads = new CommandHandler(log, threadDecider, clock);
    this.schedules = new CommandHandler(log, scheduleDecider, clock);
    this.directory = new CommandHandler(log, directoryDecider, clock);
  }

  observe(stored: StoredCommit): void {
    const { kind } = stored.commit.aggregate;
    if (kind === 'mission') this.missions.observe(stored);
    if (kind === 'thread') this.threads.observe(stored);
  }
}
