import type { Actor } from '../log/commit.js';
import { Decision, known, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { refuse } from '../log/refusal.js';
import { shorten } from '../mission/review-summary.js';
import { evolveLessons, settledBy } from './evolve-lessons.js';
import {
  LESSON_BOUNDS,
  NO_LESSONS,
  sameScope,
  type Lesson,
  type LessonCommand,
  type LessonEvent,
  type Lessons,
  type LessonScope,
  type LessonStatus,
} from './lesson.js';
import { isCopiedFrom, isNearDuplicate } from './likeness.js';
import { secretInProse } from '../secrets/secret-in.js';

type LessonDecision = Decision<Lessons, LessonEvent>;
type Write = OfType<LessonCommand, 'write'>;

function checkedText(given: string): string {
  const text = given.replace(/\s+/g, ' ').trim().toWellFormed();
  if (text === '') refuse('invalid', 'The lesson is empty.');
  if (text.length > LESSON_BOUNDS.characters)
    refuse(
      'limit',
      `A lesson has at most ${LESSON_BOUNDS.characters} characters, and this has ${text.length}.`,
    );
  const secret = secretInProse(text);
  if (secret) refuse('forbidden', `This seems to hold ${secret}. Secrets are never stored: leave it out.`);
  return text;
}

/** What its sources alone make of a lesson. */
function earnedBy(sources: Lesson['sources']): LessonStatus {
  const verified = sources.filter(({ outcome }) => outcome === 'verified');
  if (sources.some(({ kind }) => kind === 'person' || kind === 'preference')) return 'lasting';
  if (verified.some(({ work }) => !work?.exposed)) return 'lasting';
  if (sources.some(({ outcome }) => outcome === undefined)) return 'provisional';
  return verified.length > 0 ? 'unconfirmed' : 'lapsed';
}

function setStatus(decision: LessonDecision, lesson: Lesson, status: LessonStatus): void {
  if (status !== lesson.status) decision.emit({ type: 'lessonStatusChanged', lesson: lesson.id, status });
}

/** Only a person takes back what lasts, or brings back what was withdrawn. */
function followSources(decision: LessonDecision, id: string): void {
  const lesson = known(decision.state.lessons.get(id), id);
  if (lesson.status !== 'lasting' && lesson.status !== 'withdrawn')
    setStatus(decision, lesson, earnedBy(lesson.sources));
}

const lessonsIn = ({ lessons }: Lessons, scope: LessonScope): Lesson[] =>
  [...lessons.values()].filter((lesson) => sameScope(lesson.scope, scope));

export const twinOf = (state: Lessons, scope: LessonScope, text: string): Lesson | undefined =>
  lessonsIn(state, scope).find((lesson) => isNearDuplicate(lesson.text, text));

/** False where the scope is full of lessons that are in force. */
function makeRoom(decision: LessonDecision, scope: LessonScope): boolean {
  const kept = lessonsIn(decision.state, scope);
  if (kept.length < LESSON_BOUNDS.perScope) return true;
  const spare = (['lapsed', 'withdrawn', 'unconfirmed'] as const)
    .flatMap((status) => kept.filter((lesson) => lesson.status === status))
    .at(0);
  if (spare) decision.emit({ type: 'lessonForgotten', lesson: spare.id });
  return spare !== undefined;
}

function store(
  decision: LessonDecision,
  { id, scope, text, topic = '', source }: Omit<Write, 'type'>,
): boolean {
  const twin = twinOf(decision.state, scope, text);
  const stated = source.kind === 'person' || source.kind === 'preference';
  if (!twin) {
    if (!makeRoom(decision, scope)) return false;
    const status = stated ? 'lasting' : 'provisional';
    const about = secretInProse(topic) ? '' : shorten(topic, 1000);
    decision.emit({ type: 'lessonWritten', lesson: id, scope, text, topic: about, source, status });
    return true;
  }
  // Wording that has not been vouched for must not come to last on the strength of this source.
  const vouched = twin.status === 'lasting' || twin.status === 'withdrawn' || source.work?.exposed;
  if (twin.text !== text && (stated || !vouched))
    decision.emit({ type: 'lessonEdited', lesson: twin.id, text });
  decision.emit({ type: 'lessonRepeated', lesson: twin.id, source });
  if (stated) setStatus(decision, twin, 'lasting');
  else followSources(decision, twin.id);
  return true;
}

function checkAgent(
  { lessons }: Lessons,
  { scope, source, reach = [], recalled = [] }: Write,
  text: string,
): void {
  const { work } = source;
  const stated = source.kind === 'preference';
  if (!work || (!stated && source.kind !== 'agent') || !reach.some((own) => sameScope(own, scope)))
    refuse('forbidden', 'An agent writes lessons only for itself and for its own team.');
  if (scope.kind === 'user' && !stated)
    refuse('forbidden', "A lesson about the user must be the user's own words.");
  const inReach = [...lessons.values()].filter((lesson) => reach.some((own) => sameScope(own, lesson.scope)));
  for (const old of inReach) {
    const given = recalled.includes(old.id);
    if (!isNearDuplicate(old.text, text) && !(given && !stated && isCopiedFrom(old.text, [text]))) continue;
    if (old.status === 'withdrawn' && !stated) refuse('forbidden', 'A person has withdrawn this lesson.');
    if (old.status === 'lasting' ? given || !sameScope(old.scope, scope) : given && !stated)
      refuse('conflict', `That is remembered already, as ${old.id}, so nothing was stored.`);
  }
  const own = inReach.filter(({ sources }) =>
    sources.some(
      (from) => !from.outcome && from.work?.mission === work.mission && from.work.thread === work.thread,
    ),
  );
  if (own.length >= LESSON_BOUNDS.perThread)
    refuse('limit', `One piece of work may leave ${LESSON_BOUNDS.perThread} lessons, and yours has.`);
}

function write(decision: LessonDecision, command: Write): void {
  const text = checkedText(command.text);
  const byPerson = decision.context.actor.kind === 'person';
  if (!byPerson) checkAgent(decision.state, command, text);
  if (!store(decision, { ...command, text, source: byPerson ? { kind: 'person' } : command.source })) {
    const { kind } = command.scope;
    refuse(
      'limit',
      `This ${kind} has its ${LESSON_BOUNDS.perScope} lessons. A person must withdraw one first.`,
    );
  }
}

function settle(decision: LessonDecision, how: Parameters<typeof settledBy>[1]): void {
  for (const lesson of decision.state.lessons.values()) {
    if (settledBy(lesson, how).length === 0) continue;
    decision.emit({ type: 'lessonSettled', lesson: lesson.id, ...how });
    followSources(decision, lesson.id);
  }
}

function credit(decision: LessonDecision, { work, fix }: OfType<LessonCommand, 'credit'>): void {
  const { mission, version, thread, attempt } = work;
  const explained = decision.state.lessons
    .values()
    .flatMap(({ sources }) =>
      sources.flatMap((source) => (source.kind === 'preference' ? [] : (source.work ?? []))),
    )
    .some((from) => from.mission === mission && from.thread === thread && from.attempt === attempt);
  if (fix && !explained && !secretInProse(fix.text))
    store(decision, { ...fix, source: { kind: 'rejection', work } });
  settle(decision, { mission, version, thread, outcome: 'verified' });
}

const SENDERS: Record<LessonCommand['type'], Actor['kind'][]> = {
  write: ['person', 'agent'],
  edit: ['person'],
  confirm: ['person'],
  withdraw: ['person'],
  credit: ['engine'],
  close: ['engine'],
};

function decide(state: Lessons | undefined, command: LessonCommand, context: CommitContext): LessonEvent[] {
  const senders = SENDERS[command.type];
  if (!senders.includes(context.actor.kind))
    refuse('forbidden', `Only a ${senders.join(' or ')} may ${command.type} a lesson.`);
  const decision = new Decision(state ?? NO_LESSONS, context, evolveLessons);
  if (command.type === 'write') write(decision, command);
  else if (command.type === 'credit') credit(decision, command);
  else if (command.type === 'close')
    settle(decision, { mission: command.mission, version: command.version, outcome: 'lapsed' });
  else {
    const lesson =
      decision.state.lessons.get(command.lesson) ??
      refuse('notFound', `There is no lesson ${command.lesson}.`);
    if (command.type !== 'edit')
      setStatus(decision, lesson, command.type === 'confirm' ? 'lasting' : 'withdrawn');
    else if (checkedText(command.text) !== lesson.text)
      decision.emit({ type: 'lessonEdited', lesson: lesson.id, text: checkedText(command.text) });
  }
  if (!state && decision.events.length === 0) refuse('notFound', 'There are no lessons.');
  return decision.events;
}

export const lessonsDecider: Decider<Lessons, LessonCommand, LessonEvent> = { decide, evolve: evolveLessons };
