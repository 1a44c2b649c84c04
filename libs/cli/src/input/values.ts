// Parsers for options' values. Commander puts the option's name and the value before each message.
import { InvalidArgumentError } from 'commander';

const UNIT_SECONDS: Partial<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const LONGEST_DAYS = 3660;
export const MAX_INT = 2 ** 31 - 1;

export function invalid(message: string): never {
  throw new InvalidArgumentError(message);
}

export function text(value: string): string {
  return value.trim() === '' ? invalid('It is empty.') : value;
}

export function repeated<Value>(parse: (value: string) => Value) {
  return (value: string, earlier: Value[] = []): Value[] => [...earlier, parse(value)];
}

export function oneOf<Choice extends string>(choices: readonly Choice[]) {
  return (value: string): Choice =>
    choices.find((choice) => choice === value) ?? invalid(`Give one of: ${choices.join(', ')}.`);
}

export function whole(least: number, most: number) {
  return (value: string): number => {
    const number = /^\d+$/.test(value.trim()) ? Number(value) : NaN;
    return number >= least && number <= most
      ? number
      : invalid(`Give a whole number from ${least} to ${most}, in digits alone.`);
  };
}

export function usd(value: string): number {
  const amount = Number(/^\$?(\d+\.?\d*|\.\d+)$/.exec(value.trim())?.[1]);
  return amount >= 1e-6 && amount <= 1e6
    ? amount
    : invalid('Give dollars above 0 and up to 1000000, such as 2.50, with no comma.');
}

/** A bare number is refused, since nobody agrees on its unit. */
export function seconds(value: string): number {
  const form = 'Give a time with its unit (s, m, h, d or w), such as 90s, 1h30m or 7d.';
  if (!/^(\d+(\.\d+)?[smhdw] ?)+$/.test(value.trim())) invalid(form);
  const total = Math.round(
    value
      .matchAll(/([\d.]+)([a-z])/g)
      .reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_SECONDS[unit] ?? NaN), 0),
  );
  return total >= 1 && total <= LONGEST_DAYS * 86_400
    ? total
    : invalid(`Give a time from 1s to ${LONGEST_DAYS}d.`);
}

/** In this machine's time zone unless it names another. A date alone means the start of that day. */
export function futureTime(value: string): string {
  const [, day = '', time = '00:00', zone = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/.exec(value.trim()) ??
    invalid('Write it as 2027-01-31, "2027-01-31 18:00" or 2027-01-31T18:00:00Z.');
  const moment = new Date(`${day}T${time}${zone}`);
  // Date would take the 30th of February for a day in March.
  if (Number.isNaN(moment.getTime()) || !new Date(day).toISOString().startsWith(day))
    invalid('There is no such day or time.');
  return moment.getTime() > Date.now() ? moment.toISOString() : invalid('That time has passed.');
}

export function timeZone(value: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: value }).resolvedOptions().timeZone;
  } catch {
    return invalid('Give an IANA name, such as Europe/Berlin.');
  }
}
