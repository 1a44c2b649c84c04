import { sameScope, type Lesson, type Lessons, type LessonScope } from './lesson.js';
import { relevance, subjectTerms } from './likeness.js';

/** What one conversation is given at its start, and in all. The rest is for what is learned while it runs. */
export const RECALL_ALLOWANCE = { first: { lessons: 6, tokens: 800 }, all: { lessons: 20, tokens: 2400 } };

export const roughTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

export interface Recalled {
  id: string;
  revision: number;
  tokens: number;
}

/** What a thread has been told of the lessons. */
export interface Recollection {
  /** The version of the lessons at its conversation's start. */
  since: number;
  lessons: Recalled[];
}

export interface Reader {
  mission: string;
  reach: LessonScope[];
  /** What its work is about. */
  subject: string;
  /** A Verifier must not be coached by the work that it judges, nor a task by those that it is kept from. */
  independent: boolean;
}

const isFrom = ({ sources }: Lesson, mission: string): boolean =>
  sources.some(({ work }) => work?.mission === mission);

function isInForce(lesson: Lesson, { mission, reach, independent }: Reader): boolean {
  const { status, sources, scope } = lesson;
  if (!reach.some((own) => sameScope(own, scope))) return false;
  if (status === 'lasting') {
    const [first] = sources;
    return !independent || first?.kind === 'preference' || first?.work?.mission !== mission;
  }
  if (independent || status === 'lapsed' || status === 'withdrawn') return false;
  // What outside text may have shaped stays in the mission that read it.
  return isFrom(lesson, mission) || sources.some(({ work, outcome }) => !outcome && !work?.exposed);
}

const terms = new WeakMap<Lesson, Set<string>>();

function termsFor(lesson: Lesson): Set<string> {
  const found = terms.get(lesson) ?? subjectTerms(`${lesson.text} ${lesson.topic}`);
  terms.set(lesson, found);
  return found;
}

/** Above 0 for what the thread should be told. */
function rankOf(lesson: Lesson, reader: Reader, subject: Set<string>, since: number): number {
  const stated = lesson.sources[0]?.kind !== 'rejection';
  const news = stated && (lesson.version > since || isFrom(lesson, reader.mission));
  return relevance(termsFor(lesson), subject) + (news ? 1 : 0) + (lesson.scope.kind === 'user' ? 0.25 : 0);
}

/**
 * What to tell a thread before its next step: lessons that bear on its work, the user's preferences, whatever has
 * been written for its scopes while it runs, and which of those that it has no longer hold.
 */
export function recall(
  { lessons, version }: Lessons,
  reader: Reader,
  told: Recollection | undefined,
): { given: Lesson[]; retracted: string[] } {
  const had = new Map(told?.lessons.map((one) => [one.id, one]));
  const inForce = [...lessons.values()].filter((lesson) => isInForce(lesson, reader));
  const retracted = [...had.keys()].filter((id) => !inForce.some((lesson) => lesson.id === id));
  const since = told?.since ?? version;
  const subject = subjectTerms(reader.subject);
  const ranked = inForce
    .filter((lesson) => !had.has(lesson.id) && (!told || lesson.version > since))
    .map((lesson) => ({ lesson, rank: rankOf(lesson, reader, subject, since) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || b.lesson.version - a.lesson.version);

  const allowance = RECALL_ALLOWANCE[told ? 'all' : 'first'];
  const given = inForce.filter(({ id, revision }) => had.has(id) && had.get(id)?.revision !== revision);
  let count = had.size;
  let tokens = had.values().reduce((sum, one) => sum + one.tokens, 0);
  for (const { lesson } of ranked) {
    if (count >= allowance.lessons || tokens + roughTokens(lesson.text) > allowance.tokens) continue;
    count += 1;
    tokens += roughTokens(lesson.text);
    given.push(lesson);
  }
  return { given, retracted };
}
