import type { MissionEvent, ParkedCommit, PastMission, Replay } from '#client';
import { count, dollars, indent, lines, localTime, number, oneLine, section, table } from './layout.js';

export function describeEvent({ position, at, type, actor, aggregate, cause, data }: MissionEvent): string {
  const where = aggregate.kind === 'thread' ? aggregate.id : aggregate.kind;
  const prompted = cause?.position ? `← ${cause.position}` : '';
  const columns = [where.padEnd(10), actor.id.padEnd(10), type.padEnd(18), prompted.padEnd(7)];
  return `${String(position).padStart(5)}  ${localTime(at)}  ${columns.join(' ')} ${oneLine(JSON.stringify(data), 160)}`;
}

export function describePast(id: string, past: PastMission): string {
  const { position, at, status, reason, tasks, threads, requests, notes, files } = past;
  const rows = (title: string, heads: string[], items: string[][]) =>
    items.length > 0 && `${title}:\n${indent(table([heads, ...items]))}`;
  return lines(
    `${id} at position ${position}, ${localTime(at)}: ${status ?? 'not yet started'}`,
    reason,
    `Spent: ${dollars(past.spentUsd)}, ${count(past.spentTokens, 'token')}`,
    section(
      'Asking',
      requests.map((request) => oneLine(request, 200)),
    ),
    rows(
      'Tasks',
      ['TASK', 'STATE', 'ATTEMPTS', 'TITLE'],
      tasks.map((task) => [task.id, task.state, String(task.attempts), oneLine(task.title, 60)]),
    ),
    rows(
      'Threads',
      ['THREAD', 'AGENT', 'TASK', 'ACTIVITY', 'STEPS', 'UNREAD', 'LATEST'],
      threads.map((thread) => [
        ...[thread.id, thread.agent, thread.task ?? '-'],
        thread.status === 'open' ? `${thread.activity} ${thread.detail ?? ''}` : thread.status,
        ...[String(thread.steps), String(thread.unread), oneLine(thread.latest ?? '', 60)],
      ]),
    ),
    section(
      'Whiteboard',
      notes.map(({ name, summary }) => oneLine(`${name}: ${summary}`, 120)),
    ),
    section(
      'Files',
      files.map((name) => oneLine(name)),
    ),
  );
}

export function describeProgress({ phase, commits, totalCommits, documents }: Replay): string {
  if (phase === 'waiting') return 'Waiting for the memory service';
  if (phase === 'indexing') return 'Building the search indexes';
  if (phase === 'comparing') return `Comparing: ${count(documents, 'document')} so far`;
  return `Projecting: ${number(commits)} of ${count(totalCommits, 'commit')}`;
}

export function describeReplay(replay: Replay): string {
  const { state, kind, events, documents, indexes, differenceCount, differences, problem } = replay;
  const searched = `${number(indexes)} search ${indexes === 1 ? 'index' : 'indexes'}`;
  if (state === 'running') return `A ${kind} is running. ${describeProgress(replay)}.`;
  if (state === 'failed') return `The ${kind} failed, and changed nothing. ${problem ?? ''}`;
  if (state === 'switched')
    return `Rebuilt the read models from ${count(events, 'event')}, and ${searched}. They are now the live ones.`;
  if (state === 'equal')
    return `The live read models equal those rebuilt from ${count(events, 'event')}: ${count(documents, 'document')}, and ${searched}.`;
  const rows = differences.map(({ collection, id, kind, fields }) => [
    collection,
    id,
    kind,
    fields.join(', '),
  ]);
  return lines(
    `The live read models differ from the rebuilt ones in ${count(differenceCount, 'place')}:`,
    indent(table([['COLLECTION', 'ID', 'LIVE ONE IS', 'FIELDS'], ...rows])),
    differenceCount > rows.length && `  and ${number(differenceCount - rows.length)} more`,
    '`musterlog replay --rebuild` replaces them.',
  );
}

export function describeParked(parked: ParkedCommit[]): string {
  if (parked.length === 0) return 'Nothing is parked.';
  const flaws = new Set(parked.map(({ flaw }) => flaw));
  return lines(
    ...parked.map(
      ({ sequence, ownerKind, owner, aggregate, reason, readers, parkedAt }) =>
        `Message ${sequence}, of ${oneLine(`${ownerKind} ${owner}${aggregate === owner ? '' : ` (${aggregate})`}`)}, since ${localTime(parkedAt)}, holds up: ${readers.join(', ')}\n${indent(oneLine(reason))}`,
    ),
    '',
    flaws.has('newer') && 'What a later release wrote is taken up once every service runs that release.',
    flaws.has('damaged') &&
      'For a damaged message, erase its mission, or see docs/replay.md and then run `musterlog parked --retry`.',
  );
}
