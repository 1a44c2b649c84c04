import type {
  KnowledgeFile,
  Lesson,
  LessonScope,
  ListedSource,
  Note,
  Proposal,
  Protocol,
  Skill,
  SourceList,
} from '#domain';
import type { Listed, OfMission } from '../documents.js';

/** What has left its aggregate keeps a document, marked as gone. */
interface Kept extends Listed {
  gone: boolean;
}

export interface LessonDocument extends Kept, Omit<Lesson, 'topic'> {
  scopeKind: LessonScope['kind'];
  scopeId: string;
  /** Those that it came from. */
  missions: string[];
}

export interface SkillDocument extends Kept, Skill {}

export interface ProposalDocument extends Kept, Proposal {
  mission: string;
}

export interface NoteDocument extends Kept, OfMission, Note {}

export interface FileDocument extends Kept, Omit<KnowledgeFile, 'embedding'> {
  owner: string;
  embedding?: Omit<NonNullable<KnowledgeFile['embedding']>, 'parts'>;
}

/** A stored page, or an address that could not be fetched. */
export interface SourceDocument extends Kept, OfMission {
  page?: ListedSource;
  failure?: SourceList['failures'][number];
}

export interface MemoryDocuments {
  lessons: LessonDocument;
  skills: SkillDocument;
  proposals: ProposalDocument;
  notes: NoteDocument;
  files: FileDocument;
  sources: SourceDocument;
  protocols: Kept & { protocol: Protocol };
}
