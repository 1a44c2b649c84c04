import { knowledgeFiles, skillFile } from '#core';
import {
  currentVersion,
  draftsOf,
  knowledgeScopes,
  LESSONS,
  memberOf,
  NO_LESSONS,
  NO_SKILLS,
  reachOf,
  recall,
  roughTokens,
  SKILLS,
  subjectOfWork,
  whiteboardRef,
  type Mission,
  isIsolated,
} from '#domain';
import { paragraphs } from '../briefing/markdown.js';
import {
  filesSection,
  lessonsSection,
  notesSection,
  proposalsSection,
  skillsSection,
} from '../briefing/memory.js';
import type { ClaimedTurn } from './claimed-turn.js';

const has = ({ thread }: ClaimedTurn, tool: string): boolean =>
  thread.profile.tools.some(({ name }) => name === tool);

/** What there is to pull on demand. Only names and summaries enter the conversation. */
async function inventory(turn: ClaimedTurn, mission: Mission): Promise<string> {
  const { aggregates, services } = turn.uses;
  const [files, skills = NO_SKILLS, whiteboard] = await Promise.all([
    has(turn, 'search_knowledge') ? knowledgeFiles(aggregates, knowledgeScopes(mission)) : [],
    has(turn, 'load_skill') || has(turn, 'review_skill') ? aggregates.skills.load(SKILLS) : undefined,
    has(turn, 'read_whiteboard') ? aggregates.whiteboards.load(whiteboardRef(mission.id)) : undefined,
  ]);
  const own = (memberOf(mission, turn.thread.profile.agent).skills ?? []).flatMap((name) => {
    const skill = currentVersion(skills, name);
    return skill ? { name, description: skill.description } : [];
  });
  const proposals = (has(turn, 'review_skill') ? draftsOf(skills, mission.id) : []).map(async (draft) => ({
    ...draft,
    text: new TextDecoder().decode(await skillFile(services.blobs, draft)),
  }));
  return paragraphs(
    filesSection(files),
    skillsSection(own),
    notesSection([...(whiteboard?.notes.values() ?? [])]),
    proposalsSection(await Promise.all(proposals)),
  );
}

/**
 * Before each model call. It reads the log itself and asks no service, so a lesson that has been acknowledged is
 * in the next request of every thread that should have it.
 */
export async function recallStep(turn: ClaimedTurn): Promise<void> {
  const { thread, uses } = turn;
  const { recollection: told, profile } = thread;
  const remembers = has(turn, 'search_knowledge');
  const lessons = (remembers ? await uses.aggregates.lessons.load(LESSONS) : undefined) ?? NO_LESSONS;
  if (told && lessons.version === (turn.lessonsSeen ?? told.since)) return;
  turn.lessonsSeen = lessons.version;

  // A new thread's brief was written from that version.
  const mission = await turn.mission(told ? undefined : thread.syncedThrough);
  const reader = {
    mission: mission.id,
    reach: Object.values(reachOf(mission, profile.agent)),
    subject: mission.seats.get(thread.id)?.brief ?? subjectOfWork(mission, profile.task),
    independent: profile.role === 'verifier' || isIsolated(mission, profile.task),
  };
  const { given, retracted } = recall(lessons, reader, told);
  // Its own lessons are recorded as known to it, and not read back.
  const news = given.filter(({ sources, revision }) => {
    const { by } = sources.at(-1) ?? {};
    return !told || revision > 1 || by?.thread !== thread.id || by.onBehalfOf !== mission.id;
  });
  const text = paragraphs(!told && (await inventory(turn, mission)), lessonsSection(news, retracted));
  if (told && given.length + retracted.length === 0) return;
  turn.recall = {
    ...{ text, retracted, since: told?.since ?? lessons.version },
    lessons: given.map(({ id, revision, text: lesson }) => ({ id, revision, tokens: roughTokens(lesson) })),
  };
}
