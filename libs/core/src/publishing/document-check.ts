import path from 'node:path';
import type { CheckResult } from '#domain';
import type { BuiltInCheck, CheckSubject } from '../built-in-check.js';
import { WorkspaceError } from '../ports/workspaces.js';
import { counted, describeStructure } from './describe-structure.js';
import { fileIfAny } from './file-if-any.js';
import {
  type DocumentFile,
  documentFormatOf,
  type Inspection,
  type Publisher,
  PublishingError,
} from './publisher.js';
import { judge, type Judgement, parseRequirements, type Requirements, titleKey } from './requirements.js';

const MAX_FAULTS_SHOWN = 30;

interface Report extends Judgement {
  name: string;
  summary?: string;
}

function refusalIn(error: unknown): string {
  if (error instanceof PublishingError || error instanceof WorkspaceError) return error.message;
  throw error;
}

const damageOf = ({ problems }: Inspection): string[] => problems.map((problem) => `Damaged: ${problem}`);

/** Markdown and HTML are left alone: in a repository they are templates and fragments as often as documents. */
async function checkChanged(publisher: Publisher, subject: CheckSubject): Promise<Report[]> {
  const { mission, review, workspace, workspaces, signal } = subject;
  const reports: Report[] = [];
  for (const { path: name, change } of await workspaces.changedFiles(
    mission.id,
    review.base,
    review.snapshot,
  )) {
    const format = documentFormatOf(name);
    if (change === 'deleted' || !format || format === 'md' || format === 'html') continue;
    try {
      const found = await publisher.inspect({ name, content: await workspace.readFile(name) }, signal);
      reports.push({ name, faults: damageOf(found), flags: [], summary: describeStructure(found) });
    } catch (error) {
      reports.push({ name, faults: [], flags: [`It could not be checked. ${refusalIn(error)}`] });
    }
  }
  return reports;
}

/** Whoever submits could make a section's absence pass by taking it out of the outline, so that is flagged. */
async function readOutline(
  publisher: Publisher,
  subject: CheckSubject,
  name: string,
): Promise<{ sections: string[]; report: Report }> {
  const { mission, review, workspace, workspaces, signal } = subject;
  const sectionsIn = async (content: Uint8Array | undefined): Promise<string[]> => {
    const headings = content ? (await publisher.inspect({ name, content }, signal)).headings : [];
    return headings.filter(({ level }) => level > 0).map(({ title }) => title);
  };
  const content = await fileIfAny(workspace, name);
  if (!content) throw new PublishingError(`The outline ${name} is missing.`);
  const sections = await sectionsIn(content);
  if (sections.length === 0) {
    throw new PublishingError(
      `The outline ${name} names no section. Give each a heading, such as "## Costs".`,
    );
  }
  const kept = new Set(sections.map(titleKey));
  const before = await sectionsIn(
    await workspaces.fileIn(mission.id, review.base, path.posix.normalize(name)),
  );
  const flags = before
    .filter((title) => !kept.has(titleKey(title)))
    .map((title) => `This submission took the section "${title}" out of the outline.`);
  return {
    sections,
    report: { name, faults: [], flags, summary: `names ${counted(sections.length, 'section')}` },
  };
}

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

async function checkFile(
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
  return { name, faults, flags, summary: describeStructure(found) };
}

async function checkNamed(
  publisher: Publisher,
  subject: CheckSubject,
  wanted: Requirements,
): Promise<Report[]> {
  const outline =
    wanted.outline === undefined ? undefined : await readOutline(publisher, subject, wanted.outline);
  const sections = [...new Set([...wanted.sections, ...(outline?.sections ?? [])])];
  const reports: Report[] = outline ? [outline.report] : [];
  for (const pattern of wanted.paths) {
    const all = pattern.includes('*') ? await subject.workspace.listFiles('.') : [];
    const matches = all.filter((name) => path.posix.matchesGlob(name, path.posix.normalize(pattern)));
    for (const name of matches.length > 0 ? matches : [pattern]) {
      const refused = (error: unknown): Report => ({ name, faults: [refusalIn(error)], flags: [] });
      reports.push(await checkFile(publisher, subject, name, { ...wanted, sections }).catch(refused));
    }
  }
  return reports;
}

function describe({ name, faults, summary }: Report): string {
  if (faults.length === 0) return `${name}: ${summary ?? 'not checked'}.`;
  const rest = faults.length - MAX_FAULTS_SHOWN;
  const shown = [...faults.slice(0, MAX_FAULTS_SHOWN), ...(rest > 0 ? [`And ${rest} more.`] : [])];
  return [`${name} fails:`, ...shown].join('\n- ');
}

function resultOf(reports: Report[]): Omit<CheckResult, 'name'> {
  const flags = reports.flatMap(({ name, flags }) => flags.map((flag) => `${name}: ${flag}`));
  return {
    passed: reports.every(({ faults }) => faults.length === 0),
    output: reports.map(describe).join('\n') || 'No PDF or office file was changed.',
    ...(flags.length > 0 && { flags }),
  };
}

/** `@document`. With no PATH, it checks only that each changed PDF and office file is undamaged. */
export function documentCheck(publisher: Publisher): BuiltInCheck {
  return async (args, subject) => {
    try {
      if (args.length === 0) return resultOf(await checkChanged(publisher, subject));
      return resultOf(await checkNamed(publisher, subject, parseRequirements(args)));
    } catch (error) {
      return { passed: false, output: refusalIn(error) };
    }
  };
}
