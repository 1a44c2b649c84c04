import type { CheckSubject } from '../built-in-check.js';
import { WorkspaceError } from '../ports/workspaces.js';
import { describeStructure } from './describe-structure.js';
import { fileIfAny } from './file-if-any.js';
import { type DocumentFile, type Inspection, type Publisher, PublishingError } from './publisher.js';
import { judge, type Judgement, missingSections, type Requirements } from './requirements.js';

export interface Report extends Judgement {
  name: string;
  summary?: string;
  lacksSections?: boolean;
}

export function refusalIn(error: unknown): string {
  if (error instanceof PublishingError || error instanceof WorkspaceError) return error.message;
  throw error;
}

export const damageOf = ({ problems }: Inspection): string[] =>
  problems.map((problem) => `Damaged: ${problem}`);

async function judgeLength(
  publisher: Publisher,
  file: DocumentFile,
  found: Inspection,
  most: number,
  signal: AbortSignal,
): Promise<Judgement> {
  if (found.format === 'md' || found.format === 'html') return { faults: [], flags: [] };
  try {
    const pages = found.pages ?? (await publisher.countPages(file, signal));
    return {
      faults: pages > most ? [`It has ${pages} pages, and may have at most ${most}.`] : [],
      flags: [],
    };
  } catch (error) {
    return { faults: [], flags: [`Its pages were not counted. ${refusalIn(error)}`] };
  }
}

export async function checkFile(
  publisher: Publisher,
  { workspace, signal }: CheckSubject,
  name: string,
  wanted: Requirements,
): Promise<Report> {
  const content = await fileIfAny(workspace, name);
  if (!content) return { name, faults: ['The file is missing.'], flags: [] };
  const found = await publisher.inspect({ name, content }, signal);
  if (found.problems.length > 0) return { name, faults: damageOf(found), flags: [] };
  const { faults, flags } = judge(found, wanted);
  for (const places of found.linkedImages) {
    const files = await Promise.all(places.map((place) => fileIfAny(workspace, place)));
    if (!files.some(Boolean)) faults.push(`The image ${places.join(' or ')} is missing.`);
  }
  if (wanted.maxPages !== undefined) {
    const length = await judgeLength(publisher, { name, content }, found, wanted.maxPages, signal);
    faults.push(...length.faults);
    flags.push(...length.flags);
  }
  const lacksSections = missingSections(found, wanted).length > 0;
  return { name, faults, flags, summary: describeStructure(found), lacksSections };
}
