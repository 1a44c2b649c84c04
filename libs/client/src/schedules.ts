import { found } from './errors.js';
import type { MissionInput, TimingInput } from './generated/inputs.js';
import type { Schedule } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { allPages, type Transport } from './transport.js';

/** A schedule starts the same mission again and again, each time in an empty workspace. */
export class Schedules {
  constructor(private readonly transport: Transport) {}

  create(input: MissionInput, options: { timing: TimingInput } & CommandOptions): Promise<Receipt> {
    return this.transport.command('createSchedule', { ...options, input });
  }

  async get(id: string, options?: CallOptions): Promise<Schedule> {
    return found((await this.transport.query('schedule', { id }, options)).schedule, 'schedule', id);
  }

  /** Newest first, without the deleted ones. */
  list(options?: CallOptions): AsyncIterable<Schedule> {
    return allPages(async (after) => (await this.transport.query('schedules', { after }, options)).schedules);
  }

  pause(schedule: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('pauseSchedule', { ...options, schedule });
  }

  resume(schedule: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('resumeSchedule', { ...options, schedule });
  }

  /** Missions that it has started go on. */
  delete(schedule: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteSchedule', { ...options, schedule });
  }
}
