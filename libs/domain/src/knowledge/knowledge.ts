import { missionRef, type AggregateRef } from '../log/commit.js';
import { changed, known, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { digest } from '../log/ids.js';
import { refuse } from '../log/refusal.js';
import type { MissionSpec } from '../mission/mission-spec.js';

export const KNOWLEDGE_BOUNDS = { files: 500, bytes: 1024 ** 3 };
/** Where a workspace has the original files. */
export const KNOWLEDGE_FOLDER = '.knowledge';

/** Whose files they are. */
export interface KnowledgeScope {
  kind: 'mission' | 'team';
  id: string;
}

export function knowledgeRef({ kind, id }: KnowledgeScope): AggregateRef {
  // A team's id is chosen by a person, so it could otherwise be a mission's, and share its blobs.
  const owner = kind === 'mission' ? missionRef(id) : { ownerKind: kind, ownerId: `team-${id}` };
  return { ...owner, kind: 'knowledge', id: 'knowledge' };
}

export function knowledgeScopeOf({ ownerKind, ownerId }: AggregateRef): KnowledgeScope {
  return ownerKind === 'mission' ? { kind: 'mission', id: ownerId } : { kind: 'team', id: ownerId.slice(5) };
}

/** All that a mission's agents may search: its own files, then those of its stored team. */
export function knowledgeScopes(mission: {
  id: string;
  spec: Pick<MissionSpec, 'teamId'>;
}): KnowledgeScope[] {
  const { teamId } = mission.spec;
  return [{ kind: 'mission', id: mission.id }, ...(teamId ? [{ kind: 'team', id: teamId } as const] : [])];
}

/** A file's passages as vectors. Each blob holds the next `count` of them. */
export interface Embedding {
  model: string;
  parts: { blob: string; count: number }[];
  done: number;
  /** Why the latest try stopped short. */
  problem?: string;
}

export interface Reading {
  format: string;
  passages: number;
  /** The passages, as one JSON object on each line. */
  blob: string;
  warnings: string[];
}

export interface KnowledgeFile {
  id: string;
  name: string;
  /** The original, in the owner's blobs. */
  blob: string;
  bytes: number;
  addedAt: number;
  /** The version that added it, which tells one try at a file from the next. */
  added: number;
  /** Of the reading, from 0 to 1. */
  progress: number;
  reading?: Reading;
  failure?: { code: string; message: string };
  embedding?: Embedding;
}

export interface Knowledge {
  files: Map<string, KnowledgeFile>;
}

/** What the engine found, which is stored as it is sent. */
type Progress =
  | { type: 'fileProgressed'; file: string; progress: number }
  | { type: 'fileRead'; file: string; reading: Reading }
  | { type: 'fileFailed'; file: string; code: string; message: string }
  | { type: 'passagesEmbedded'; file: string; model: string; from: number; count: number; blob: string }
  | { type: 'embeddingFailed'; file: string; model: string; message: string };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type KnowledgeEvent =
  | { type: 'fileAdded'; file: string; name: string; blob: string; bytes: number }
  | { type: 'fileRemoved'; file: string }
  | Progress;

export type KnowledgeCommand =
  /** A file of the same name is replaced. */
  | { type: 'add'; scope: KnowledgeScope; name: string; blob: string; bytes: number }
  | { type: 'remove'; file: string }
  | Progress;

/** The name is also the file's path in workspaces. */
export function checkFileName(name: string): void {
  if (/^\.{0,2}$|[/\\\p{Cc}]|^\.git$/iu.test(name) || Buffer.byteLength(name) > 255)
    refuse('invalid', `${JSON.stringify(name)} is not a file's name: use up to 255 bytes, with no slash.`);
}

export function knowledgeFileId(scope: KnowledgeScope, name: string, blob: string): string {
  return `doc-${digest(10, scope.kind, scope.id, name.normalize(), blob)}`;
}

function add({ files }: Knowledge, command: OfType<KnowledgeCommand, 'add'>): KnowledgeEvent[] {
  const { scope, blob, bytes } = command;
  const name = command.name.normalize();
  checkFileName(name);
  const file = knowledgeFileId(scope, name, blob);
  const old = files.values().find((other) => other.name === name);
  if (old?.id === file && !old.failure) return [];
  const others = [...files.values()].filter((other) => other !== old);
  if (others.length >= KNOWLEDGE_BOUNDS.files)
    refuse('limit', `A ${scope.kind} can have ${KNOWLEDGE_BOUNDS.files} files. Remove one first.`);
  if (others.reduce((sum, other) => sum + other.bytes, bytes) > KNOWLEDGE_BOUNDS.bytes)
    refuse('limit', `A ${scope.kind}'s files may hold 1 GiB together. Remove some first.`);
  const removed: KnowledgeEvent[] = old ? [{ type: 'fileRemoved', file: old.id }] : [];
  return [...removed, { type: 'fileAdded', file, name, blob, bytes }];
}

/** Two runners may hold one file for a moment. Only what comes next for it is stored. */
function isNext({ reading, failure, progress, embedding }: KnowledgeFile, news: Progress): boolean {
  if (failure) return false;
  if (!('model' in news)) return !reading && (news.type !== 'fileProgressed' || news.progress > progress);
  const same = embedding?.model === news.model ? embedding : undefined;
  return news.type === 'embeddingFailed' ? same?.problem !== news.message : news.from === (same?.done ?? 0);
}

function decide(
  state: Knowledge = { files: new Map() },
  command: KnowledgeCommand,
  { actor }: CommitContext,
): KnowledgeEvent[] {
  const sender = command.type === 'add' || command.type === 'remove' ? 'person' : 'engine';
  if (actor.kind !== sender) refuse('forbidden', `Only a ${sender} may do this.`);
  if (command.type === 'add') return add(state, command);
  const file = state.files.get(command.file) ?? refuse('notFound', `There is no file ${command.file}.`);
  if (command.type === 'remove') return [{ type: 'fileRemoved', file: file.id }];
  return isNext(file, command) ? [command] : [];
}

function advance(file: KnowledgeFile, event: Progress): void {
  if (event.type === 'fileProgressed') file.progress = event.progress;
  else if (event.type === 'fileRead') Object.assign(file, { reading: event.reading, progress: 1 });
  else if (event.type === 'fileFailed') file.failure = { code: event.code, message: event.message };
  else {
    if (file.embedding?.model !== event.model) file.embedding = { model: event.model, parts: [], done: 0 };
    file.embedding.problem = event.type === 'embeddingFailed' ? event.message : undefined;
    if (event.type === 'embeddingFailed') return;
    file.embedding.parts.push({ blob: event.blob, count: event.count });
    file.embedding.done += event.count;
  }
}

function evolve(state: Knowledge | undefined, event: KnowledgeEvent, context: CommitContext): Knowledge {
  return changed(state ?? { files: new Map<string, KnowledgeFile>() }, ({ files }) => {
    if (event.type === 'fileRemoved') files.delete(event.file);
    else if (event.type !== 'fileAdded') advance(known(files.get(event.file), event.file), event);
    else {
      const { file: id, name, blob, bytes } = event;
      files.set(id, { id, name, blob, bytes, addedAt: context.now, added: context.version, progress: 0 });
    }
  });
}

export const knowledgeDecider: Decider<Knowledge, KnowledgeCommand, KnowledgeEvent> = { decide, evolve };
