import type { Usage } from '#client';
import { safeText } from './safe-text.js';

export function oneLine(text: string, length = Infinity): string {
  const line = safeText(text).replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, Math.max(length - 1, 0)).toWellFormed()}…` : line;
}

export function indent(text: string, by = '  '): string {
  return text.trimEnd().replace(/^(?=.)/gm, by);
}

/** Later lines are indented, so that a model's text cannot pass for lines of the CLI's own. */
export function hanging(label: string, text: string): string {
  return label + indent(text.trim()).trimStart();
}

/** Breaks long lines between words, and keeps each one's indentation. */
export function wrap(text: string, width: number): string {
  return text.replace(/^( *)(.+)$/gm, (line, margin: string, words: string) => {
    const room = Math.max(width - margin.length, 20);
    const pieces = words.match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, 'g'));
    return words.length > room && pieces ? pieces.map((piece) => margin + piece).join('\n') : line;
  });
}

export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter((part) => typeof part === 'string').join('\n');
}

export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell)));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** A table with a row for each item, under its columns' names. */
export function listing<Item>(
  items: Item[],
  columns: Record<string, (item: Item) => string>,
  width = 60,
): string {
  const rows = items.map((item) => Object.values(columns).map((cell) => oneLine(cell(item), width)));
  return rows.length > 0 ? table([Object.keys(columns), ...rows]) : 'None.';
}

export const number = (value: number): string => value.toLocaleString('en-US');

export const count = (value: number, noun: string): string =>
  `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export function dollars(usd: number | null): string {
  return usd === null ? 'price unknown' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

export function describeUsage({ modelCalls, inputTokens, outputTokens, usd }: Usage): string {
  return `${count(modelCalls, 'model call')}, ${count(inputTokens + outputTokens, 'token')}, ${dollars(usd)}`;
}

/** In this machine's time zone, as 2027-01-31 18:00:00. */
export const localTime = (iso: string): string => new Date(iso).toLocaleString('sv-SE');

/** In the form that options take, such as 1h30m. */
export function duration(seconds: number): string {
  const parts = { d: seconds / 86_400, h: (seconds / 3600) % 24, m: (seconds / 60) % 60, s: seconds % 60 };
  return (
    Object.entries(parts)
      .flatMap(([unit, amount]) => (amount >= 1 ? `${Math.floor(amount)}${unit}` : []))
      .join('') || '0s'
  );
}

/** One word of a command that the user is meant to paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Nothing, where there are no items. */
export const section = (title: string, items: string[]): string | false =>
  items.length > 0 && `${title}:\n${indent(items.join('\n'))}`;

/** The first items, and then one that says how many are left out. */
export function firstFew(items: string[], most: number, hint = ''): string[] {
  return items.length > most
    ? [...items.slice(0, most), `and ${number(items.length - most)} more${hint}`]
    : items;
}

export function bar(share: number, width = 20): string {
  return '█'.repeat(share > 0 ? Math.max(Math.round(share * width), 1) : 0).padEnd(width, '░');
}
