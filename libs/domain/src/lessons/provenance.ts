import { reviewOf, seatOf } from '../mission/lookups.js';
import { criterionNumber, shorten } from '../mission/review-summary.js';
import type { Review } from '../mission/review.js';
import type { Mission, Seat } from '../mission/state.js';
import type { Work } from './lesson.js';

/** The thread whose hand-in carries this one's work. */
function rootOf(mission: Mission, seat: Seat): Seat {
  const parent = mission.seats.get(seat.parent ?? '');
  return parent ? rootOf(mission, parent) : seat;
}

export function workOf(mission: Mission, thread: string): Work {
  const seat = seatOf(mission, thread);
  const { task, agent } = seat;
  return {
    ...{ mission: mission.id, version: mission.version, thread: rootOf(mission, seat).thread, agent, task },
    attempt: mission.tasks.get(task ?? '')?.attempts ?? mission.tally.deliveries + 1,
    exposed: mission.exposed,
  };
}

/** What a task, or else the whole mission, is about. */
export function subjectOfWork({ spec, tasks }: Mission, id: string | undefined): string {
  const task = tasks.get(id ?? '');
  const parts = task ? [task.title, ...task.criteria, task.brief] : [spec.goal, ...spec.criteria];
  return shorten(parts.join('\n'), 4000);
}

const flat = (text: string, length: number): string => shorten(text.replace(/\s+/g, ' ').trim(), length);

function faultsIn(review: Review): string[] {
  if (review.override) return [flat(review.override.note, 300)];
  const checks = (review.checkResults ?? [])
    .filter(({ passed }) => !passed)
    // What a command prints comes from the files, so it is never kept.
    .map(({ name }) => `The check "${flat(name, 120)}" failed.`);
  const unmet = review.panel
    .flatMap(({ verdict }) => verdict?.findings ?? [])
    .filter(({ met }) => !met)
    .map(({ criterion, note }) => {
      const text = review.criteria[criterionNumber(review, criterion) - 1]?.text ?? '';
      return `"${flat(text, 120)}" was not met: ${flat(note, 300)}`;
    });
  return [...checks, ...unmet];
}

/** What the memory service needs to know of a pass. */
export interface Credit {
  thread: string;
  agent: string;
  attempt: number;
  /** The lesson in it, where the same work had been rejected. `judges` are the threads that rejected it. */
  fix?: { text: string; topic: string; judges: string[] };
}

/** Undefined where a person, and no Verifier, passed the work. */
export function creditFor(mission: Mission, id: string, thread: string | undefined): Credit | undefined {
  const passed = reviewOf(mission, id);
  const seat = mission.seats.get(thread ?? '');
  if (passed.override || !seat) return undefined;
  const credit = { thread: seat.thread, agent: seat.agent, attempt: passed.attempt };
  const earlier = [...mission.reviews.values()].filter(
    ({ task, id }) => task === passed.task && id !== passed.id,
  );
  const since = earlier.slice(earlier.findLastIndex(({ outcome }) => outcome === 'passed') + 1);
  const rejected = since.filter(({ outcome, inherited }) => outcome === 'rejected' && !inherited);
  if (rejected.length === 0) return credit;
  const faults = flat([...new Set(rejected.flatMap(faultsIn))].join(' '), 440);
  const judges = rejected.flatMap(({ panel }) => panel.flatMap((panelist) => panelist.thread ?? []));
  // Lessons are told apart by their first lines. The name of a check alone would make all of its failures one.
  const cure =
    passed.task === undefined
      ? ''
      : `${judges.length > 0 ? '\n' : ' '}What then passed: ${flat(passed.text, 200)}`;
  const text = `Work like this was rejected before. ${faults}${cure}`;
  return { ...credit, fix: { text, topic: subjectOfWork(mission, passed.task), judges } };
}

/** An answer begins with the agent's own question, and an event's data comes from anywhere: both are left out. */
function peoplesWords({ spec, messages }: Mission): string[] {
  const said = messages
    .filter(({ from, text }) => from.kind === 'person' && !text.startsWith('Event "'))
    .map(({ text, answer }) => answer ?? text);
  return [spec.goal, ...said];
}

/** The whole sentences that hold a quotation, in what people have written, so that a part cannot say the opposite. */
export function peoplesSentence(mission: Mission, quotation: string): string | undefined {
  const even = (text: string): string => text.replace(/[^\S\n]+/g, ' ').replace(/[‘’]/g, "'");
  const wanted = even(quotation)
    .replace(/^[\s"“]+|[\s"”.]+$/g, '')
    .toLowerCase();
  for (const text of peoplesWords(mission).map(even)) {
    const start = wanted === '' ? -1 : text.toLowerCase().indexOf(wanted);
    if (start < 0) continue;
    const sentences = [...new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text)];
    return sentences
      .filter(({ index, segment }) => index < start + wanted.length && index + segment.length > start)
      .map(({ segment }) => segment)
      .join('');
  }
  return undefined;
}
