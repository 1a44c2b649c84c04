import path from 'node:path';
import picomatch from 'picomatch';
import {
  checkReport,
  citedIds,
  citesSources,
  reportFlags,
  type CheckResult,
  type CitedSources,
  type Report,
  type ReportOptions,
} from '#domain';
import type { BuiltInCheck, CheckSubject } from '../built-in-check.js';
import { DocumentError } from '../ports/documents.js';
import { WorkspaceError } from '../ports/workspaces.js';
import { draftText, reportFormOf, reportOf, type TextOf } from './report-files.js';
import type { Sources } from './sources.js';

type Result = Omit<CheckResult, 'name'>;

const USAGE =
  'Use: @citations [--if-cited] [PATH...], where a PATH is a Markdown, HTML, DOCX or PDF file, or a glob.';
const SUBMISSION = 'the submitted text';
const SHOWN_FLAGS = 30;
const OUTPUT_CHARACTERS = 11_000;

const isFinal = (name: string): boolean => (reportFormOf(name) ?? 'markdown') !== 'markdown';
const stemOf = (name: string): string => name.slice(0, name.length - path.posix.extname(name).length);

/** One run of the check. */
class CitationsRun {
  private readonly problems: string[] = [];
  private readonly flags: string[] = [];
  private readonly reports = new Map<Report, ReportOptions['rules']>();

  constructor(
    private readonly sources: Sources,
    private readonly textOf: TextOf,
    private readonly subject: CheckSubject,
    private readonly ifCited: boolean,
  ) {}

  async result(paths: string[]): Promise<Result> {
    const { ifCited } = this;
    const names = await this.withOriginals(paths.length > 0 ? await this.named(paths) : await this.changed());
    for (const name of names) await this.add(name, ifCited, () => this.textIn(name));
    // Beside files, the text is a note on them: what it quotes must hold, but it need not cite.
    if (paths.length === 0)
      await this.add(SUBMISSION, ifCited || names.length > 0, () =>
        Promise.resolve(this.subject.review.text),
      );

    const ids = [...this.reports.keys()].flatMap(citedIds);
    const sources =
      ids.length > 0 ? await this.sources.cited(this.subject.mission.id, ids) : new Map<string, never>();
    const checked = [...this.reports].filter(([report, rules]) => this.check(report, rules, sources));
    if (!ifCited && !checked.some(([report, rules]) => rules === 'all' && citedIds(report).length > 0))
      this.problems.push('Nothing is cited. Fetch pages, and cite them as [SOURCE-ID: "their exact words"].');

    const where = checked.map(([{ name }]) => name).join(', ');
    const success = where
      ? `Every quotation is in its source (${sources.size} cited), in ${where}.`
      : 'No stored source is cited.';
    const output = this.problems.join('\n') || success;
    const flags = [...new Set(this.flags)];
    if (flags.length > SHOWN_FLAGS)
      flags.splice(SHOWN_FLAGS, Infinity, `And ${flags.length - SHOWN_FLAGS} more flags.`);
    return {
      passed: this.problems.length === 0,
      output:
        output.length > OUTPUT_CHARACTERS
          ? `${output.slice(0, OUTPUT_CHARACTERS).toWellFormed()}\n[… cut …]`
          : output,
      ...(flags.length > 0 && { flags }),
    };
  }

  /** False where the report turns out to be none of this check's business. */
  private check(report: Report, rules: ReportOptions['rules'], sources: CitedSources): boolean {
    const { name } = report;
    const ids = citedIds(report);
    if (this.ifCited && !ids.some((id) => sources.has(id))) {
      // It may be an example in a manual, or it may be invented. A Verifier can tell.
      if (ids.length > 0 && (name === SUBMISSION || reportFormOf(name)))
        this.flags.push(
          `${name} cites ${ids.slice(0, 5).join(', ')}, but this mission has stored no such source.`,
        );
      return false;
    }
    const compiled = [...this.reports.keys()].filter(
      (other) => other.form === 'markdown' && other.references.length > 0,
    );
    const original = isFinal(name)
      ? compiled.find((other) => stemOf(other.name) === stemOf(name))
      : undefined;
    const problems = checkReport(report, sources, { rules, original });
    if (problems.length > 0 && rules === 'all' && isFinal(name) && !original)
      problems.push(
        `${name}: plain text shows headings and tables poorly. Keep the compiled report beside it, as ${stemOf(name)}.md.`,
      );
    this.problems.push(...problems);
    this.flags.push(...reportFlags(report, sources));
    return true;
  }

  private async add(name: string, onlyIfCited: boolean, read: () => Promise<string>): Promise<void> {
    this.subject.signal.throwIfAborted();
    let text: string | undefined;
    try {
      text = await read();
      if (onlyIfCited && !citesSources(text)) return;
      this.reports.set(reportOf(name, text), onlyIfCited ? 'quotations' : 'all');
    } catch (error) {
      if (!(error instanceof WorkspaceError || error instanceof DocumentError)) throw error;
      const problem = `${name} cannot be checked for citations: ${error.message}`;
      if (!onlyIfCited || text !== undefined) this.problems.push(problem);
      else if (isFinal(name) && (await this.sources.list(this.subject.mission.id)).sources.length > 0)
        this.flags.push(problem);
    }
  }

  private async textIn(name: string): Promise<string> {
    const { workspace } = this.subject;
    if (!isFinal(name)) return draftText(workspace, name);
    const content = await workspace.readFile(name);
    // A web project has many pages, and parsing each takes a process.
    const isUncitedPage =
      /\.html?$/i.test(name) && !/(src|doc)[-_‑]/i.test(new TextDecoder().decode(content));
    return this.ifCited && isUncitedPage ? '' : this.textOf({ name, content });
  }

  private async changed(): Promise<string[]> {
    const { workspaces, mission, review } = this.subject;
    const files = await workspaces.changedFiles(mission.id, review.base, review.snapshot);
    return files
      .filter((file) => file.change !== 'deleted' && (this.ifCited || reportFormOf(file.path)))
      .map((file) => file.path);
  }

  private async named(paths: string[]): Promise<string[]> {
    const all = await this.subject.workspace.listFiles('.');
    return paths
      .map((typed) => path.posix.normalize(typed).replace(/\/$/, ''))
      .flatMap((wanted) => {
        const matches = picomatch([wanted, `${wanted}/**`]);
        const found = all.includes(wanted)
          ? [wanted]
          : all.filter((name) => matches(name) && reportFormOf(name));
        // A file that is missing says so when it is read.
        return found.length > 0 ? found : [wanted];
      });
  }

  /** The compiled Markdown beside a final file is checked with it, even where it has not changed. */
  private async withOriginals(names: string[]): Promise<string[]> {
    const all = new Set(names);
    for (const name of names.filter(isFinal)) {
      const original = `${stemOf(name)}.md`;
      const { workspaces, mission, review } = this.subject;
      const content = await workspaces.fileIn(mission.id, review.snapshot, original);
      if (content && new TextDecoder().decode(content).includes(', sha256:')) all.add(original);
    }
    return [...all];
  }
}

/** `@citations [--if-cited] [PATH...]`. */
export function citationsCheck({ sources, textOf }: { sources: Sources; textOf: TextOf }): BuiltInCheck {
  return (args, subject) => {
    const paths = args.filter((arg) => arg !== '--if-cited');
    if (paths.some((arg) => arg.startsWith('-') || arg === ''))
      return Promise.resolve({ passed: false, output: USAGE });
    return new CitationsRun(sources, textOf, subject, paths.length < args.length).result(paths);
  };
}
