import { parseArgs } from 'node:util';
import { counted } from './describe-structure.js';
import { type DocumentHeading, type Inspection, PublishingError } from './publisher.js';

const USAGE =
  'Use: @document (PATH... | --changed) [--section TITLE]... [--sections-from OUTLINE.md] [--tables N] [--charts N] ' +
  '[--contents] [--min-words N] [--max-pages N] [--allow-empty] [--allow-placeholders]';

export interface Requirements {
  paths: string[];
  /** Also every document that the submission changed. */
  changed: boolean;
  sections: string[];
  outline?: string;
  tables: number;
  charts: number;
  contents: boolean;
  minWords: number;
  maxPages?: number;
  allowEmpty: boolean;
  allowPlaceholders: boolean;
}

export interface Judgement {
  faults: string[];
  flags: string[];
}

function wholeNumber(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (!/^\d+$/.test(value)) throw new Error(`--${flag} takes a whole number, not "${value}".`);
  return Number(value);
}

export function parseRequirements(args: string[]): Requirements {
  try {
    const text = { type: 'string' } as const;
    const flag = { type: 'boolean', default: false } as const;
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        section: { type: 'string', multiple: true },
        'sections-from': text,
        tables: text,
        charts: text,
        'min-words': text,
        'max-pages': text,
        changed: flag,
        contents: flag,
        'allow-empty': flag,
        'allow-placeholders': flag,
      },
    });
    if (positionals.length === 0 && !values.changed)
      throw new Error('Options need a PATH or --changed to apply to.');
    return {
      paths: positionals,
      changed: values.changed,
      sections: values.section ?? [],
      outline: values['sections-from'],
      tables: wholeNumber('tables', values.tables) ?? 0,
      charts: wholeNumber('charts', values.charts) ?? 0,
      contents: values.contents,
      minWords: wholeNumber('min-words', values['min-words']) ?? 0,
      maxPages: wholeNumber('max-pages', values['max-pages']),
      allowEmpty: values['allow-empty'],
      allowPlaceholders: values['allow-placeholders'],
    };
  } catch (error) {
    throw new PublishingError(`${(error as Error).message}\n${USAGE}`);
  }
}

/** Titles match whatever their case, spacing, punctuation and numbering. A leading year is no numbering. */
export function titleKey(title: string): string {
  const plain = title.normalize('NFKC').toLowerCase().trim();
  const unnumbered = plain.replace(/^(?:#+\s+)?(?:\d{1,2}(?:\.\d+)*[.)]?\s+|[ivx]+[.)]\s+)?/, '');
  return unnumbered.replaceAll('&', 'and').replace(/[^\p{L}\p{N}\p{M}+#]/gu, '') || plain;
}

const quoted = (titles: string[]): string =>
  titles
    .slice(0, 40)
    .map((title) => `"${title}"`)
    .join(', ') + (titles.length > 40 ? ', …' : '');

export function missingSections({ headings }: Inspection, { sections }: Requirements): string[] {
  const present = new Set(headings.map(({ title }) => titleKey(title)));
  return sections.filter((title) => !present.has(titleKey(title)));
}

function judgeSections(found: Inspection, wanted: Requirements): Judgement {
  const { headings, format } = found;
  const asked = new Set(wanted.sections.map(titleKey));
  const missing = missingSections(found, wanted);
  const faults = missing.map((title) => `The section "${title}" is missing.`);
  if (missing.length > 0) {
    const titles = headings.map(({ title }) => title);
    faults.push(titles.length > 0 ? `Its headings are ${quoted(titles)}.` : 'It has no headings.');
  }
  if (wanted.allowEmpty) return { faults, flags: [] };
  // A closing slide or a spare sheet is often bare on purpose.
  const mayBeBare = ({ title }: DocumentHeading): boolean =>
    (format === 'pptx' || format === 'xlsx') && !asked.has(titleKey(title));
  const say = ({ title }: DocumentHeading): string => `The section "${title}" is empty.`;
  const empty = headings.filter((heading) => heading.empty);
  return {
    faults: [...faults, ...empty.filter((heading) => !mayBeBare(heading)).map(say)],
    flags: empty.filter(mayBeBare).map(say),
  };
}

/** Everything but the count of pages, which may need the file to be laid out. */
export function judge(found: Inspection, wanted: Requirements): Judgement {
  const { faults, flags } = judgeSections(found, wanted);
  const tooFew = (noun: string, has: number, needs: number): void => {
    if (has < needs) faults.push(`It has ${counted(has, noun)}, and needs at least ${needs}.`);
  };
  if (found.words + found.tables + found.charts + found.images === 0) faults.push('It is empty.');
  if (!wanted.allowPlaceholders) {
    faults.push(...found.placeholders.map((line) => `A placeholder is left: "${line}"`));
  }
  tooFew('table', found.tables, wanted.tables);
  if (found.format === 'pdf' && found.tables < wanted.tables) {
    faults.push('Tables are found only in a PDF that is tagged, or that write_document wrote.');
  }
  if (found.charts + found.images < wanted.charts) tooFew('chart', found.charts, wanted.charts);
  else if (found.charts < wanted.charts) {
    flags.push(
      `${counted(wanted.charts - found.charts, 'image')} counted for charts. See that they are charts.`,
    );
  }
  tooFew('word', found.words, wanted.minWords);
  if (wanted.contents && !found.contents) {
    faults.push('It has no table of contents with entries. Put "contents: true" in the front matter.');
  }
  return { faults, flags };
}
