import { ownId } from '../api/session';

const LOCALE = 'en';
const dollars = new Intl.NumberFormat(LOCALE, { style: 'currency', currency: 'USD' });
const cents = new Intl.NumberFormat(LOCALE, { style: 'currency', currency: 'USD', maximumFractionDigits: 4 });
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

type Moment = string | number | Date;

/** An unknown cost never reads as nothing, and neither does a tiny one. */
export function formatUsd(usd: number | null | undefined): string {
  if (usd === null || usd === undefined) return 'Unknown';
  if (usd > 0 && usd < 0.0001) return '<$0.0001';
  return (usd < 0.1 ? cents : dollars).format(usd);
}

/** 950, 12.3K, 4M */
export const formatTokens = (tokens: number): string => compact.format(tokens);

/** 12 B, 3.4 KB, 100 MB */
export function formatBytes(bytes: number): string {
  const power = Math.min(2, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KB', 'MB'][power] ?? ''}`;
}

/** 1 task, 1,200 tasks */
export const formatCount = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString(LOCALE)} ${count === 1 ? one : many}`;

/** The largest unit and the next: 45s, 2m 5s, 3h. */
export function formatDuration(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  const largest = UNITS.findIndex(([, size]) => whole >= size);
  const [first = UNITS[3], second] = largest < 0 ? [] : UNITS.slice(largest);
  const rest = second ? Math.floor((whole % first[1]) / second[1]) : 0;
  return `${Math.floor(whole / first[1])}${first[0]}${second && rest > 0 ? ` ${rest}${second[0]}` : ''}`;
}

export const formatMoment = (at: Moment): string => moment.format(new Date(at));
export const formatDay = (at: Moment): string => day.format(new Date(at));
export const formatClock = (at: Moment): string => clock.format(new Date(at));

/** just now, 5m ago, in 2h, and the date beyond a week. */
export function formatAge(at: Moment, now: number): string {
  const seconds = (now - new Date(at).getTime()) / 1000;
  const distance = Math.abs(seconds);
  if (distance < 60) return 'just now';
  if (distance >= 7 * 86_400) return formatDay(at);
  const [amount] = formatDuration(distance).split(' ');
  return seconds > 0 ? `${String(amount)} ago` : `in ${String(amount)}`;
}

/** A person, within a sentence. */
export const personOf = (id: string): string => (id === ownId() ? 'you' : id);

export const sentenceCase = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Telegram, CLI */
export const channelName = (channel: string): string =>
  ['api', 'cli', 'mcp', 'a2a'].includes(channel) ? channel.toUpperCase() : sentenceCase(channel);

/** A goal's first line, as the name of its run. */
export function titleOf(goal: string): string {
  const [line = ''] = goal.trim().split('\n', 1);
  return line.length > 120 ? `${line.slice(0, 119).toWellFormed()}…` : line;
}
