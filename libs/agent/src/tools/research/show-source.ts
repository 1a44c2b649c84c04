import { dayOf, nearestPassage, type CitedSource } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import { ToolError } from '../tool.js';

const MATCHES = 10;
const AROUND = 300;

/** Only what the engine itself knows stands outside the tag. */
function framed(source: CitedSource, body: string, closing: string): string {
  const { id, title, fetched, primary, warnings, newer } = source;
  const standing = primary
    ? 'Nothing shows it to be second-hand, but judge that yourself.'
    : 'It is not primary: it can point the way, but cannot carry a conclusion.';
  const about = [
    `Title: ${title}`,
    fetched && `URL: ${fetched.url}`,
    ...warnings.map(({ text }) => `Flag: ${text}`),
  ].filter(Boolean);
  return paragraphs(
    `Source ${id}, ${fetched ? `fetched ${dayOf(fetched.at)}` : "one of the user's files"}. ${standing} ` +
      `Cite it as [${id}: "its exact words"].${newer ? ` A later fetch gave other text: ${newer.id}.` : ''}`,
    untrusted(paragraphs(about.join('\n'), body)),
    closing,
  );
}

export function showPart(source: CitedSource, offset: number, length: number): string {
  const { text } = source.text;
  if (offset > 0 && offset >= text.length)
    throw new ToolError(`${source.id} has only ${text.length} characters.`);
  const end = offset + length;
  const rest = `[${text.length - end} more characters. Call read_source with offset ${end}, or with find.]`;
  return framed(source, text.slice(offset, end).toWellFormed(), end < text.length ? rest : '');
}

export function showMatches(source: CitedSource, find: string, offset: number): string {
  const { text } = source.text;
  const words = find
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const matcher = new RegExp(words.join('\\s+'), 'giu');
  matcher.lastIndex = offset;
  const passages: string[] = [];
  let match = matcher.exec(text);
  for (; match && passages.length < MATCHES; match = matcher.exec(text)) {
    const start = Math.max(match.index - AROUND, 0);
    const end = match.index + Math.min(match[0].length, AROUND) + AROUND;
    passages.push(`At offset ${start}:\n${text.slice(start, end).toWellFormed()}`);
    matcher.lastIndex = end - AROUND / 2;
  }
  const more = match ? `[There are more. Call again with offset ${match.index}.]` : '';
  if (passages.length > 0) return framed(source, paragraphs(...passages), more);
  const near = nearestPassage(find, text);
  const nearest = near ? `The nearest passage, at offset ${near.offset}:\n${near.passage}` : '';
  return framed(
    source,
    nearest,
    `[Those words were not found${offset > 0 ? ` after offset ${offset}` : ''}.]`,
  );
}
