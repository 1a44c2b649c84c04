import { found } from './errors.js';
import type { LessonScopeKind, LessonStatus } from './generated/inputs.js';
import type { Lesson } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { allPages, type Transport } from './transport.js';

export interface LessonOwner {
  scope?: LessonScopeKind;
  /** An agent's id, or a team's id or name. Not for `user`. */
  owner?: string;
}

/** What agents, teams and the user have learnt. */
export class Lessons {
  constructor(private readonly transport: Transport) {}

  /** Newest first. `mission` keeps those that came from it. */
  list({
    signal,
    ...filter
  }: LessonOwner & { status?: LessonStatus[]; mission?: string } & CallOptions = {}): AsyncIterable<Lesson> {
    return allPages(
      async (after) => (await this.transport.query('lessons', { ...filter, after }, { signal })).lessons,
    );
  }

  async get(id: string, options?: CallOptions): Promise<Lesson> {
    return found((await this.transport.query('lesson', { id }, options)).lesson, 'lesson', id);
  }

  /** The user's by default. It lasts at once. The id is that of its near-duplicate, if it has one. */
  add(text: string, { scope = 'user', ...options }: LessonOwner & CommandOptions = {}): Promise<Receipt> {
    return this.transport.command('addLesson', { ...options, scope, text });
  }

  edit(lesson: string, text: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('editLesson', { ...options, lesson, text });
  }

  /** Makes it last, whatever its status. */
  confirm(lesson: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('confirmLesson', { ...options, lesson });
  }

  /** No agent is given it, or can write it again. */
  withdraw(lesson: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('withdrawLesson', { ...options, lesson });
  }
}
