export const PERIODS = {
  day: { label: '24 hours', by: 'hour', count: 24, format: { hour: 'numeric' } },
  week: { label: '7 days', by: 'day', count: 7, format: { weekday: 'short', day: 'numeric' } },
  month: { label: '30 days', by: 'day', count: 30, format: { month: 'short', day: 'numeric' } },
  year: { label: '12 months', by: 'month', count: 12, format: { month: 'short', year: 'numeric' } },
} as const;

export type Period = keyof typeof PERIODS;

const two = (number: number) => String(number).padStart(2, '0');

/** The hours, days or months that end with the present one, in local time. `key` is as the API writes it. */
export function slotsOf(period: Period, now: Date): { key: string; label: string; start: Date }[] {
  const { by, count, format } = PERIODS[period];
  const [year, month, day, hour] = [now.getFullYear(), now.getMonth(), now.getDate(), now.getHours()];
  const slots = Array.from({ length: count }, (_, index) => {
    const back = count - 1 - index;
    const start = {
      hour: new Date(year, month, day, hour - back),
      day: new Date(year, month, day - back),
      month: new Date(year, month - back),
    }[by];
    const whole = `${start.getFullYear()}-${two(start.getMonth() + 1)}-${two(start.getDate())}T${two(start.getHours())}`;
    return {
      key: whole.slice(0, { hour: 13, day: 10, month: 7 }[by]),
      label: start.toLocaleString(undefined, format),
      start,
    };
  });
  // The hour that summer time skips would show as the next one twice.
  return [...new Map(slots.map((slot) => [slot.key, slot])).values()];
}
