import { z } from 'zod';
import { describeIssues } from '#domain';
import { SERVER_SETTINGS } from './server-settings.js';

const whole = (min: number, max: number, otherwise: number): z.ZodType<number> =>
  z.coerce.number().int().min(min).max(max).default(otherwise);
const required = z.string({ error: 'is not set' });

const schema = z.object({
  NATS_URL: required,
  MONGODB_URI: z.string().optional(),
  TEMPORAL_ADDRESS: z.string().default('127.0.0.1:7233'),
  TEMPORAL_NAMESPACE: z.string().default('default'),
  ...SERVER_SETTINGS,
  MUSTERLOG_OPERATIONS_PORT: z.coerce.number().int().min(1).max(65_535).optional(),
  MUSTERLOG_TOKEN: z.string().optional(),
  MUSTERLOG_HOST: z.string().default('127.0.0.1'),
  MUSTERLOG_PORT: whole(0, 65_535, 7420),
  MUSTERLOG_SECRET: z.string().min(32, 'use 32 characters or more').optional(),
  MUSTERLOG_CACHE: z.string().optional(),
  MUSTERLOG_EMBEDDING_MODEL: z
    .string()
    .regex(/^[\w-]+\/./, 'write it as provider/ID, such as local/Xenova/all-MiniLM-L6-v2')
    .optional(),
  MUSTERLOG_SANDBOX: z.string().optional(),
  MUSTERLOG_POOLS: z
    .string()
    .regex(/^[a-z0-9-]+(\s*,\s*[a-z0-9-]+)*$/, 'list pool names, separated by commas')
    .default('default')
    .transform((pools) => pools.split(/\s*,\s*/)),
  MUSTERLOG_DESK_DAILY_USD: z.coerce.number().positive().default(5),
  MUSTERLOG_DESK_DAILY_TOKENS: whole(1, 1e12, 2_000_000),
  MUSTERLOG_SLOTS: whole(1, 10_000, 64),
  MUSTERLOG_JOB_SLOTS: whole(1, 1000, 8),
  MUSTERLOG_PROVIDER_CONCURRENCY: whole(1, 10_000, 32),
  MUSTERLOG_LEASE_SECONDS: whole(1, 600, 6),
  MUSTERLOG_NATS_REPLICAS: whole(1, 5, 1),
  MUSTERLOG_RETENTION_DAYS: z.coerce
    .number({ error: 'give a number of days, such as 90' })
    .positive()
    .max(100_000)
    .optional(),
  MUSTERLOG_MASK_SHAPES: z.enum(['on', 'off']).default('on'),
  MUSTERLOG_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error']).default('info'),
});
export type Settings = z.infer<typeof schema>;

/** A variable that is set to nothing counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(env).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()] as const] : [],
  );
  const result = schema.safeParse(Object.fromEntries(given));
  if (!result.success) throw new Error(`Bad settings:\n${describeIssues(result.error)}`);
  return result.data;
}

export { busSettings, temporalSettings } from './server-settings.js';
