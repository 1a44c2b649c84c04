import { changed, known, type CommitContext, type OfType } from '../log/decider.js';
import { LESSON_BOUNDS, NO_LESSONS, type Lesson, type LessonEvent, type Lessons } from './lesson.js';

/** A pass also revives what had lapsed, so the order in which the two are reported cannot matter. */
export function settledBy(
  { sources }: Lesson,
  { mission, version, thread, outcome }: Omit<OfType<LessonEvent, 'lessonSettled'>, 'type' | 'lesson'>,
): Lesson['sources'] {
  return sources.filter(
    ({ work, outcome: before }) =>
      work?.mission === mission &&
      work.version <= version &&
      (outcome === 'verified' ? work.thread === thread && before !== outcome : before === undefined),
  );
}

export function evolveLessons(
  state: Lessons | undefined,
  event: LessonEvent,
  context: CommitContext,
): Lessons {
  const { version, now, actor } = context;
  return changed(state ?? NO_LESSONS, (all) => {
    all.version = version;
    if (event.type === 'lessonForgotten') return void all.lessons.delete(event.lesson);
    if (event.type === 'lessonWritten') {
      const { lesson: id, scope, text, topic, status, source } = event;
      const sources = [{ ...source, by: actor, at: now }];
      const lesson = { id, scope, text, topic, status, sources, version, revision: 1 };
      return void all.lessons.set(id, { ...lesson, createdAt: now, updatedAt: now });
    }
    const lesson = known(all.lessons.get(event.lesson), event.lesson);
    lesson.updatedAt = now;
    switch (event.type) {
      case 'lessonRepeated':
        // The first stays, since the text came from there.
        if (lesson.sources.push({ ...event.source, by: actor, at: now }) > LESSON_BOUNDS.sources)
          lesson.sources.splice(1, 1);
        return;
      case 'lessonEdited':
        return void Object.assign(lesson, { text: event.text, revision: lesson.revision + 1, version });
      case 'lessonSettled':
        for (const source of settledBy(lesson, event)) source.outcome = event.outcome;
        return;
      case 'lessonStatusChanged':
        if (lesson.status !== 'provisional') lesson.version = version;
        lesson.status = event.status;
    }
  });
}
