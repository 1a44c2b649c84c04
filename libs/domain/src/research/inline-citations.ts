import { unescapeMarkdown } from './words.js';

export interface Span {
  start: number;
  end: number;
}

/** The ways to read one quotation, as written first. It holds if any of them is in the source. */
export type Readings = string[];

export interface InlineCitation extends Span {
  /** A source with no quotation has none in its list. */
  cites: { source: string; quotations: Readings[] }[];
}

const ID = '(?:src|doc)[-_‑][0-9a-z]{1,64}(?![0-9a-z])';
const REAL_ID = /\b(?:src|doc)-[0-9a-f]{6,64}\b/gi;
const MARKS = '"\'“”‘’„«»「」『』';
const QUOTE = `\\\\?[${MARKS}]`;
const NAMED = `(?:(?:sources?|see|cf|ref|cite)[.:]? ?)?[\`*]{0,2}(${ID})[\`*]{0,2}`;
const PLACE = '(?:[,;]? ?\\(?(?:pp?\\.|pages?|sections?|slides?|lines?|rows?|§) ?[\\d.–-]{1,12}\\)?)?';
const LEAD = `${PLACE}[\\s:：,;|=–—-]{0,6}(?:quot(?:e|ation) ?[:=] ?)?[*_]?`;

const OPENING = new RegExp(
  `(\\[\\[|\\[\\^?|[(（【]) ?(?:${QUOTE}([^\\[\\]\\n]{1,1000}?)${QUOTE}[ ,;–—-]{1,3})?${NAMED}`,
  'gi',
);
const FIRST_QUOTE = new RegExp(`^${LEAD}${QUOTE}`, 'i');
const NEXT_QUOTE = new RegExp(
  `\\\\?["”“»」』][*_]?${PLACE}\\s{0,3}(?:[;,，、]|and)?\\s{0,3}[*_]?\\\\?["“„«「『]`,
  'g',
);
const NEXT_SOURCE = new RegExp(
  `${QUOTE}[*_]?${PLACE}\\s{0,3}(?:[;,|；]|and)?\\s{0,3}${NAMED}${LEAD}${QUOTE}`,
  'i',
);
const QUOTED_BEFORE = /(?:"([^"]+)"|“([^“”]+)”|„([^„“]+)“|«([^«»]+)»|「([^「」]+)」)[\s*_.,。>–—-]{0,8}$/;
const CLOSERS: Record<string, string> = { '[[': '\\]\\]', '(': '\\)', '（': '）', '【': '】' };
const REACH = 4000;

export const sourceIdOf = (written: string): string => written.trim().toLowerCase().replace(/[_‑]/, '-');
const readingsOf = (quotation: string): Readings => [...new Set([quotation, unescapeMarkdown(quotation)])];
const isBalanced = (text: string): boolean => (text.match(/["“”„«»「」『』]/g)?.length ?? 0) % 2 === 0;

/** `"one", "two"` is two quotations, unless those marks stand inside one. */
function quotationsIn(body: string): Readings[] {
  const found: string[] = [];
  let from = 0;
  for (const { index, 0: between } of body.matchAll(NEXT_QUOTE)) {
    if (index === from || !isBalanced(body.slice(from, index))) continue;
    found.push(body.slice(from, index));
    from = index + between.length;
  }
  return [...found, body.slice(from)].map(readingsOf);
}

interface Rest {
  length: number;
  cites: InlineCitation['cites'];
}

function quotedRest(source: string, rest: string, closer: string): Rest | undefined {
  const lead = FIRST_QUOTE.exec(rest)?.[0].length;
  if (lead === undefined) return undefined;
  const body = rest.slice(lead);
  const endings = [...body.matchAll(new RegExp(`${QUOTE}[*_]?\\.?${PLACE} ?\\\\?${closer}`, 'gi'))];
  const ending = endings.find(({ index }) => isBalanced(body.slice(0, index))) ?? endings[0];
  if (!ending) return undefined;
  const pieces = [source, ...body.slice(0, ending.index).split(NEXT_SOURCE)];
  const cites = pieces.flatMap((id, index) =>
    index % 2 === 0 ? [{ source: sourceIdOf(id), quotations: quotationsIn(pieces[index + 1] ?? '') }] : [],
  );
  return { length: lead + ending.index + ending[0].length, cites };
}

/** `[id: words]`, or the id alone with the quotation before it, or with none. */
function plainRest(source: string, rest: string, closer: string, before?: string): Rest | undefined {
  const match = new RegExp(
    `^${PLACE}(?: ?[:：]([^\\n]{1,1000}?)|[,;][^\\n]{1,100}?)? ?\\\\?${closer}`,
    'i',
  ).exec(rest);
  // Such as (doc-comments), or a link to [src-folder](…).
  if (!match || mentionedSources(source).length === 0) return undefined;
  const quotation = match[1]?.trim() ?? before;
  return {
    length: match[0].length,
    cites: [{ source, quotations: quotation ? [readingsOf(quotation)] : [] }],
  };
}

/** Finds `[src-1a2b3c: "exact words"]`, in the many ways that models write it. */
export function inlineCitations(text: string): InlineCitation[] {
  const found: InlineCitation[] = [];
  const openings = [...text.matchAll(OPENING)];
  for (const [place, { index, 0: opening, 1: bracket = '', 2: inside, 3: id = '' }] of openings.entries()) {
    const last = found.at(-1)?.end ?? 0;
    if (index < last) continue;
    const from = index + opening.length;
    const rest = text.slice(from, Math.min(from + REACH, openings[place + 1]?.index ?? Infinity));
    const closer = CLOSERS[bracket] ?? '\\]';
    const lead = text.slice(Math.max(last, index - 1100), index).replace(/[\\`]$/, '');
    const before = inside ?? QUOTED_BEFORE.exec(lead)?.slice(1).find(Boolean)?.replace(/\n> ?/g, '\n');
    const read = quotedRest(sourceIdOf(id), rest, closer) ?? plainRest(sourceIdOf(id), rest, closer, before);
    if (!read) continue;
    const end = from + read.length;
    const ticks = Number(text[index - 1] === '`' && text[end] === '`');
    found.push({
      start: index - (ticks || Number(text[index - 1] === '\\')),
      end: end + ticks,
      cites: read.cites,
    });
  }
  return found;
}

/** Everything in the text that has the form of a source's id. */
export function mentionedSources(text: string): string[] {
  return [...new Set(text.match(REAL_ID)?.map(sourceIdOf))];
}

/** Whether the text has an inline citation or a compiled reference. It does not say that they hold. */
export function citesSources(text: string): boolean {
  if (!/(src|doc)[-_‑]/i.test(text)) return false;
  return /(src|doc)-\s?[0-9a-z]+,\s*sha256:/.test(text) || inlineCitations(text).length > 0;
}
