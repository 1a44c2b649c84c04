import path from 'node:path';
import type { CheckResult } from '#domain';
import type { BuiltInCheck, CheckSubject } from '../built-in-check.js';
import { checkFile, damageOf, refusalIn, type Report } from './check-file.js';
import { describeStructure } from './describe-structure.js';
import { fileIfAny } from './file-if-any.js';
import { readOutline } from './outline.js';
import { documentFormatOf, type Publisher, PublishingError } from './publisher.js';
import { parseRequirements, type Requirements } from './requirements.js';

const MAX_FAULTS_SHOWN = 30;

const FRONT_MATTER = /^---[ \t]*\r?\n.*?\n---/s;
const SECTION_SOURCE = /(^|\/)sections\//;
const SOURCE_HINT = 'If it is only a part of a document, keep it under sections/.';

async function changedDocuments({ mission, review, workspaces }: CheckSubject): Promise<string[]> {
  const files = await workspaces.changedFiles(mission.id, review.base, review.snapshot);
  return files
    .filter((file) => file.change !== 'deleted' && documentFormatOf(file.path))
    .map((file) => file.path);
}

async function checkUndamaged(publisher: Publisher, subject: CheckSubject, name: string): Promise<Report> {
  try {
    const found = await publisher.inspect(
      { name, content: await subject.workspace.readFile(name) },
      subject.signal,
    );
    return { name, faults: damageOf(found), flags: [], summary: describeStructure(found) };
  } catch (error) {
    return { name, faults: [], flags: [`It could not be checked. ${refusalIn(error)}`] };
  }
}

/** Markdown and HTML are left alone: in a repository they are templates and fragments as often as documents. */
async function checkBinaries(publisher: Publisher, subject: CheckSubject): Promise<Report[]> {
  const reports: Report[] = [];
  for (const name of await changedDocuments(subject)) {
    const format = documentFormatOf(name);
    if (format !== 'md' && format !== 'html') reports.push(await checkUndamaged(publisher, subject, name));
  }
  return reports;
}

async function expand({ workspace }: CheckSubject, pattern: string): Promise<string[]> {
  const all = pattern.includes('*') ? await workspace.listFiles('.') : [];
  const matches = all.filter((name) => path.posix.matchesGlob(name, path.posix.normalize(pattern)));
  return matches.length > 0 ? matches : [pattern];
}

async function isFrontMatter({ workspace }: CheckSubject, name: string): Promise<boolean> {
  const content = documentFormatOf(name) === 'md' ? await fileIfAny(workspace, name) : undefined;
  const text = new TextDecoder().decode(content).trimEnd();
  return FRONT_MATTER.exec(text)?.[0] === text;
}

async function checkWanted(
  publisher: Publisher,
  subject: CheckSubject,
  wanted: Requirements,
): Promise<Report[]> {
  const outline =
    wanted.outline === undefined ? undefined : await readOutline(publisher, subject, wanted.outline);
  if (wanted.outline !== undefined && !outline?.sections.length && !wanted.changed) {
    throw new PublishingError(`The outline ${wanted.outline} is missing.`);
  }
  const whole = { ...wanted, sections: [...new Set([...wanted.sections, ...(outline?.sections ?? [])])] };
  const check = (name: string, needs: Requirements): Promise<Report> =>
    checkFile(publisher, subject, name, needs).catch((error: unknown) => ({
      name,
      faults: [refusalIn(error)],
      flags: [],
    }));
  const checkChanged = async (name: string): Promise<Report> => {
    if (await isFrontMatter(subject, name)) return checkUndamaged(publisher, subject, name);
    const format = documentFormatOf(name);
    if (format === 'xlsx' || (format === 'md' && SECTION_SOURCE.test(name))) return check(name, wanted);
    const report = await check(name, whole);
    if (format === 'md' && outline && report.lacksSections) report.faults.push(SOURCE_HINT);
    return report;
  };

  const reports: Report[] = [];
  for (const pattern of wanted.paths) {
    for (const name of await expand(subject, pattern)) reports.push(await check(name, whole));
  }
  const done = new Set(
    [...reports.map(({ name }) => name), wanted.outline ?? ''].map((name) => path.posix.normalize(name)),
  );
  for (const name of wanted.changed ? await changedDocuments(subject) : []) {
    if (!done.has(name)) reports.push(await checkChanged(name));
  }
  if (reports.length === 0) {
    reports.push({
      name: 'The submission',
      faults: [],
      flags: ['It changed no document.'],
      summary: 'no document',
    });
  }
  return outline ? [outline.report, ...reports] : reports;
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

/** `@document`. With no argument, it checks only that each changed PDF and office file is undamaged. */
export function documentCheck(publisher: Publisher): BuiltInCheck {
  return async (args, subject) => {
    try {
      if (args.length === 0) return resultOf(await checkBinaries(publisher, subject));
      return resultOf(await checkWanted(publisher, subject, parseRequirements(args)));
    } catch (error) {
      return { passed: false, output: refusalIn(error) };
    }
  };
}
