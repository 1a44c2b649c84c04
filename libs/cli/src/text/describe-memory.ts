import type { Lesson, Skill, SkillProposal, SkillVersion, Work } from '#client';
import { count, hanging, indent, lines, localTime, oneLine, table } from './layout.js';

type LessonSource = Lesson['sources'][number];

function describeWork({ mission, task, agent, exposed }: Work): string {
  return `${agent} in ${mission}${task === null ? '' : `, task ${task}`}${exposed ? ', who had read outside text' : ''}`;
}

function describeOrigin({ kind, by, work, outcome }: LessonSource): string {
  const who = work ? describeWork(work) : by.id;
  const origin = {
    person: `added by ${who}`,
    agent: `written by ${who}`,
    preference: `the user's words, noted by ${who}`,
    rejection: `a rejection that was fixed by ${who}`,
  }[kind];
  return oneLine(outcome === null ? origin : `${origin} (work ${outcome})`);
}

function headOf({ id, status, scope }: Lesson): string {
  return oneLine(`${id}: ${status}, for ${scope.kind === 'user' ? 'the user' : `${scope.kind} ${scope.id}`}`);
}

export function summariseLesson(lesson: Lesson): string {
  const [first, ...others] = lesson.sources;
  const more = others.length > 0 ? `, and ${count(others.length, 'later source')}` : '';
  return lines(
    headOf(lesson),
    indent(oneLine(lesson.text)),
    first && indent(`From: ${describeOrigin(first)}${more}`),
  );
}

export function describeLesson(lesson: Lesson): string {
  const { id, text, status, sources, revision, recalls, updatedAt } = lesson;
  return lines(
    headOf(lesson),
    indent(text),
    `Revision ${revision}, changed ${localTime(updatedAt)}. Given to ${count(recalls, 'thread')}.`,
    `From:\n${indent(table(sources.map((source) => [localTime(source.at), describeOrigin(source)])))}`,
    status === 'unconfirmed' && `It lasts only on your word: musterlog lesson confirm ${id}`,
  );
}

function describeContent({ files }: SkillVersion['content'], text: string): string {
  return lines(
    `Files:\n${indent(table(files.map(({ path, bytes }) => [path, count(bytes, 'byte')])))}`,
    `SKILL.md:\n${indent(text)}`,
  );
}

export function describeSkill(
  { name, agents, current, versions }: Skill,
  shown: SkillVersion,
  text: string,
): string {
  const rows = versions.map(({ number, at, by, proposal }) => [
    String(number),
    localTime(at),
    proposal === null
      ? `by ${by.id}`
      : `proposed as ${proposal}, accepted by ${by.kind === 'person' ? by.id : 'a Verifier'}`,
  ]);
  return lines(
    `Skill ${name}, version ${shown.number}${shown.number === current.number ? '' : ` (${current.number} is in use)`}`,
    `Agents: ${agents.join(', ') || 'none'}`,
    `Versions:\n${indent(table(rows))}`,
    describeContent(shown.content, text),
  );
}

export function describeProposal({
  id,
  name,
  status,
  basedOn,
  work,
  reason,
  reviews,
  content,
}: SkillProposal): string {
  return lines(
    `Proposal ${id}: ${status}`,
    `For: ${basedOn === 0 ? `a new skill, ${name}` : `${name}, to follow its version ${basedOn}`}`,
    `From: ${describeWork(work)}`,
    hanging('Reason: ', reason),
    ...reviews.map(({ agent, accept, note }) =>
      hanging(`${agent} is ${accept ? 'for' : 'against'} it: `, note),
    ),
    describeContent(content, content.text),
  );
}
