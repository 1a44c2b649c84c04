import { isDeepStrictEqual } from 'node:util';
import type { EventLog } from '#core';
import {
  digest,
  foldCommit,
  knowledgeDecider,
  known,
  lessonsDecider,
  listSources,
  skillsDecider,
  sourcesDecider,
  whiteboardDecider,
  type Commit,
  type Decider,
  type DomainEvent,
  type MissionSources,
  protocolsDecider,
} from '#domain';
import type { ListedDocuments } from '../documents.js';
import { Folds } from '../projection/folds.js';
import type { Moment } from '../projection/moment.js';
import type { MemoryDocuments, SourceDocument } from './documents.js';

interface Project {
  project(moment: Moment): Promise<void>;
  forget(owner: string): void;
}
type Fields<Name extends keyof MemoryDocuments> = Omit<ListedDocuments[Name], '_id' | 'order' | 'gone'>;

/** Keeps one document for each entry of a map. */
async function mirror<Name extends keyof MemoryDocuments, Entry>(
  moment: Moment,
  name: Name,
  [before = new Map<string, Entry>(), after = new Map<string, Entry>()]: (Map<string, Entry> | undefined)[],
  view: (entry: Entry) => Fields<Name>,
): Promise<void> {
  const update = (id: string, fields: object) => moment.changes.update(name, moment.key(id), () => fields);
  for (const id of before.keys()) if (!after.has(id)) await update(id, { gone: true });
  for (const [id, entry] of after) {
    // An entry that was removed and added again in one commit has lost fields, so it is written whole.
    if (
      Object.keys(before.get(id) ?? { absent: true }).some((field) => !Object.hasOwn(entry as object, field))
    ) {
      const head = { _id: moment.key(id), order: moment.nextOrder(), gone: false };
      moment.changes.add(name, { ...head, ...view(entry) } as ListedDocuments[Name]);
    } else if (!isDeepStrictEqual(before.get(id), entry)) await update(id, view(entry));
  }
}

function projecting<State, Event extends DomainEvent>(
  log: EventLog,
  decider: Pick<Decider<State, never, Event>, 'evolve'>,
  write: (moment: Moment, states: (State | undefined)[]) => Promise<void>,
): Project {
  const folds = new Folds(log, decider);
  return {
    forget: (owner) => folds.forget(owner),
    async project(moment) {
      const commit = moment.stored.commit as Commit<Event>;
      const before = await folds.before(commit);
      const after = known(foldCommit(decider, before, commit), commit.aggregate.kind);
      folds.remember(commit, after);
      await write(moment, [before, after]);
    },
  };
}

function sourcesIn(state: MissionSources | undefined): Map<string, Pick<SourceDocument, 'page' | 'failure'>> {
  const { sources, failures } = listSources(state);
  return new Map<string, Pick<SourceDocument, 'page' | 'failure'>>([
    ...sources.map((page) => [page.id, { page }] as const),
    ...failures.map((failure) => [digest(20, failure.url), { failure }] as const),
  ]);
}

/** By the kind of aggregate. */
export function memoryProjections(log: EventLog): Partial<Record<string, Project>> {
  return {
    lessons: projecting(log, lessonsDecider, (moment, states) =>
      mirror(
        moment,
        'lessons',
        states.map((state) => state?.lessons),
        ({ topic, ...lesson }) => ({
          ...{ ...lesson, scopeKind: lesson.scope.kind, scopeId: lesson.scope.id },
          missions: [...new Set(lesson.sources.flatMap(({ work }) => work?.mission ?? []))],
        }),
      ),
    ),
    skills: projecting(log, skillsDecider, async (moment, states) => {
      await mirror(
        moment,
        'skills',
        states.map((state) => state?.skills),
        (skill) => skill,
      );
      await mirror(
        moment,
        'proposals',
        states.map((state) => state?.proposals),
        (proposal) => ({ ...proposal, mission: proposal.work.mission }),
      );
    }),
    protocols: projecting(log, protocolsDecider, (moment, states) =>
      mirror(
        moment,
        'protocols',
        states.map((state) => state?.protocols),
        (protocol) => ({ protocol }),
      ),
    ),
    whiteboard: projecting(log, whiteboardDecider, (moment, states) =>
      mirror(
        moment,
        'notes',
        states.map((state) => state?.notes),
        (note) => ({ ...note, mission: moment.owner }),
      ),
    ),
    knowledge: projecting(log, knowledgeDecider, (moment, states) =>
      mirror(
        moment,
        'files',
        states.map((state) => state?.files),
        ({ embedding, reading, failure, ...file }) => ({
          ...{ ...file, owner: moment.owner },
          ...(reading && { reading }),
          ...(failure && { failure }),
          ...(embedding && {
            embedding: { model: embedding.model, done: embedding.done, problem: embedding.problem },
          }),
        }),
      ),
    ),
    sources: projecting(log, sourcesDecider, (moment, states) =>
      mirror(moment, 'sources', states.map(sourcesIn), (source) => ({ ...source, mission: moment.owner })),
    ),
  };
}
