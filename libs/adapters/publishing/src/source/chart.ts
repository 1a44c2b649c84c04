import { z } from 'zod';
import { PublishingError } from '#core';
import { oneLine, parseSettings } from './settings-block.js';

export interface Chart {
  type: 'bar' | 'line' | 'pie';
  title: string;
  /** What the values measure. It may be empty. */
  unit: string;
  labels: string[];
  /** A value for each label. Null is a gap. */
  series: { name: string; values: (number | null)[] }[];
}

const EXAMPLE = 'type: bar\ntitle: Sales\nlabels: [Q1, Q2]\nseries:\n  - name: North\n    values: [12, 15.5]';
const NUMBER = /^(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?|null|~|)$/i;

const text = z.string().transform(oneLine);
const values = z.array(
  z
    .string()
    .regex(NUMBER, 'must be a plain number, with no unit or separator, or null')
    .transform((value) => (/\d/.test(value) ? Number(value) : null)),
);
const schema = z.object({
  type: z.enum(['bar', 'line', 'pie']),
  title: text.default(''),
  unit: text.default(''),
  labels: z.array(text).min(1).max(60),
  series: z
    .array(z.object({ name: text.default(''), values }))
    .min(1)
    .max(8),
});

/** The other shapes in which series are commonly written: one bare list, a map by name, or `label` and `data`. */
function usualSeries(given: unknown): unknown {
  if (typeof given !== 'object' || given === null) return given;
  if (!Array.isArray(given))
    return Object.entries(given).map(([name, values]: [string, unknown]) => ({ name, values }));
  if (given.every((item) => typeof item === 'string')) return [{ values: given }];
  return given.map((item: Record<string, unknown> | null) => ({
    name: item?.name ?? item?.label,
    values: item?.values ?? item?.data,
  }));
}

function faultIn({ type, labels, series }: Chart): string | undefined {
  const uneven = series.find(({ values }) => values.length !== labels.length);
  if (uneven)
    return `there are ${labels.length} labels, but the series "${uneven.name}" has ${uneven.values.length} values`;
  const all = series.flatMap(({ values }) => values).filter((value) => value !== null);
  if (all.length === 0) return 'it has no values';
  if (type !== 'pie') return undefined;
  if (series.length > 1) return 'a pie has one series';
  if (labels.length > 12) return 'a pie has at most 12 slices';
  if (all.some((value) => value < 0) || !all.some((value) => value > 0)) return 'a pie needs positive values';
  return undefined;
}

export function parseChart(source: string, where: string): Chart {
  const given = parseSettings(source, `The chart at ${where}`);
  const refusal = (fault: string): PublishingError =>
    new PublishingError(`The chart at ${where} is wrong: ${fault}. A chart looks like this:\n${EXAMPLE}`);
  const parsed = schema.safeParse({
    ...given,
    type: typeof given.type === 'string' ? given.type.toLowerCase().replace('column', 'bar') : given.type,
    labels: given.labels ?? given.categories,
    series: usualSeries(given.series ?? given.datasets ?? given.values ?? given.data),
  });
  if (!parsed.success) {
    throw refusal(
      parsed.error.issues
        .slice(0, 3)
        .map(({ path, message }) => `${path.join('.')}: ${message}`)
        .join('; '),
    );
  }
  const chart = parsed.data;
  const fault = faultIn(chart);
  if (fault) throw refusal(fault);
  const unnamed = (index: number): string =>
    (chart.series.length === 1 && (chart.unit || chart.title)) || `Series ${index + 1}`;
  return {
    ...chart,
    series: chart.series.map(({ name, values }, index) => ({ name: name || unnamed(index), values })),
  };
}

/** The chart in words, for those who cannot see it. */
export function describeChart({ title, labels, series }: Chart): string {
  const data = series.map(
    ({ name, values }) =>
      `${name}: ${labels.map((label, index) => `${label} ${values[index] ?? '–'}`).join(', ')}`,
  );
  return [title, ...data].filter(Boolean).join('. ');
}
