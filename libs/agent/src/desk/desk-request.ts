import type { ModelProfile, ModelRequest, NumberedMission } from '#core';
import {
  headlineOf,
  oneLine,
  progressOf,
  saidIn,
  shorten,
  tasksIn,
  type Conversation,
  type DeskTurn,
  type Entry,
  type Member,
  type Team,
} from '#domain';
import { bullets, paragraphs, section, untrusted } from '../briefing/markdown.js';
import { prompt } from '../prompts/prompt.js';
import { specOf } from '../tools/tool-spec.js';
import { DESK_TOOLS } from './desk-tools.js';

const OUTPUT_TOKENS = 8000;
const HISTORY_CHARACTERS = 40_000;
const ENTRY_CHARACTERS = 8000;

function describeEntry(entry: Entry, conversation: Conversation, length: number): string {
  const text = shorten(entry.text, length);
  if (entry.kind !== 'said')
    return `[${entry.number}] ${entry.kind === 'reply' ? 'You' : 'The engine'}:\n${untrusted(text)}`;
  const answered = conversation.entries[(entry.replyTo ?? 0) - 1];
  const about = answered?.kind === 'said' ? undefined : conversation.missions.get(answered?.mission ?? '');
  const files = entry.files.filter(({ blob }) => blob).map(({ name }) => JSON.stringify(name));
  const notes = [
    answered && `answering [${answered.number}]${about ? ` on mission ${about.number}` : ''}`,
    files.length > 0 && `attaching ${files.join(', ')}`,
    entry.files.some(({ problem }) => problem !== undefined) &&
      'with a file that was refused, which no mission will have',
  ];
  // Quoted, so that no line of it can pass for another entry.
  return `[${entry.number}] ${[oneLine(entry.source?.name ?? entry.from.id, 60), ...notes].filter(Boolean).join(', ')}:\n${text.replaceAll(/^/gm, '> ')}`;
}

/** The latest entries that fit. Messages that still wait are left for their own turn. */
function history(conversation: Conversation, turn: DeskTurn, room: number): string[] {
  const later = new Set([...turn.entries, ...conversation.waiting.lead]);
  const kept: string[] = [];
  let left = room;
  for (const entry of conversation.entries.toReversed()) {
    if (entry.kind === 'progress' || later.has(entry.number)) continue;
    const text = describeEntry(entry, conversation, Math.min(ENTRY_CHARACTERS, room / 4));
    if ((left -= text.length) < 0) return ['(Earlier entries are left out.)', ...kept];
    kept.unshift(text);
  }
  return kept;
}

function describeMission({ number, mission }: NumberedMission): string {
  const atWork = tasksIn(mission, 'producing')
    .slice(0, 20)
    .map(({ id }) => id);
  const lines = [
    `Goal: ${headlineOf(mission)}`,
    `It ${progressOf(mission)}`,
    atWork.length > 0 && `Ids of the tasks in work: ${atWork.join(', ')}`,
  ];
  return `Mission ${number}\n${untrusted(lines.filter(Boolean).join('\n'))}`;
}

/** Every request is one message, built afresh, so the conversation has no end and needs no compaction. */
export function deskRequest(
  {
    conversation,
    turn,
    missions,
  }: { conversation: Conversation; turn: DeskTurn; missions: NumberedMission[] },
  team: Team,
  lead: Member,
  { contextWindow, maxOutputTokens }: ModelProfile,
): ModelRequest {
  const roster = team.members
    .filter(({ id }) => id !== lead.id)
    .map(({ name, position, role }) => `${name}: ${position || role}`);
  const text = paragraphs(
    section(
      'The conversation so far',
      ...history(conversation, turn, Math.min(HISTORY_CHARACTERS, contextWindow)),
    ),
    section(
      'The missions now',
      ...missions.map(describeMission),
      missions.length === 0 && 'None has been started.',
    ),
    section(
      'New messages',
      ...turn.entries.map((number) => describeEntry(saidIn(conversation, number), conversation, Infinity)),
    ),
    section('Your last reply to them came to nothing', turn.fault),
  );
  return {
    model: lead.model,
    reasoning: 'default',
    system: paragraphs(
      prompt('desk'),
      section(
        `You are ${lead.name}, of the team "${team.name}"`,
        team.purpose,
        bullets(roster),
        lead.instructions && `In missions, your instructions are:\n\n${lead.instructions}`,
      ),
    ),
    tools: DESK_TOOLS.map(specOf),
    transcript: [{ kind: 'user', text }],
    maxOutputTokens: Math.min(OUTPUT_TOKENS, maxOutputTokens, Math.floor(contextWindow / 4)),
    cacheKey: conversation.id,
  };
}
