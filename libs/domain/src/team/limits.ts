import { z } from 'zod';

const whole = (min: number, max: number): z.ZodNumber => z.number().int().min(min).max(max);
const DAY = 86_400;

const limitsSchema = z.strictObject({
  /** Tasks being produced or verified at one time. */
  membersAtOnce: whole(1, 200),
  /** Further attempts after a rejection, before the Leader must decide. */
  retries: whole(0, 20),
  /** Further deliverables after a rejected one, before the mission fails. */
  repairs: whole(0, 20),
  stepsPerTurn: whole(1, 10_000),
  /** For one model call, one tool call, or one check. */
  stepTimeoutSeconds: whole(1, DAY),
  /** For one command or check, in place of the usual times and of `stepTimeoutSeconds`. */
  commandTimeoutSeconds: whole(1, DAY).optional(),
  maxRounds: whole(1, 1000),
  roundTimeoutSeconds: whole(1, 366 * DAY).nullable(),
  /** Checkpoints in a row with nothing newly verified, before a person is asked. */
  idleCheckpoints: whole(0, 100),
  /** The Leader's tasks, or a batch's cases. */
  maxCases: whole(1, 1000),
  maxSpawns: whole(0, 1000),
  spawnDepth: whole(0, 10),
  /** Messages sent by agents. */
  maxMessages: whole(0, 10_000),
});

export type Limits = z.infer<typeof limitsSchema>;
export const limitChangesSchema = limitsSchema.partial();

export const DEFAULT_LIMITS: Limits = {
  membersAtOnce: 8,
  retries: 2,
  repairs: 2,
  stepsPerTurn: 250,
  stepTimeoutSeconds: 900,
  maxRounds: 10,
  roundTimeoutSeconds: null,
  idleCheckpoints: 2,
  maxCases: 100,
  maxSpawns: 20,
  spawnDepth: 3,
  maxMessages: 200,
};

/** Bounds that no setting moves. With `Limits`, they close every loop in the engine. */
export const BOUNDS = {
  criteria: 30,
  /** Reminders in a row to an agent that stops while the next move is its own. */
  reminders: 3,
  /** Refused hand-ins and unusable replies in one turn. */
  mistakes: 5,
  /** Fresh threads for a Verifier that failed by its own fault. */
  verifierRestarts: 2,
  /** The Leader's retries and restarts of one task, before only a person can grant more. */
  decisions: 3,
  handovers: 2,
  /** Runners lost in a row, with no step finished between them. */
  takeovers: 8,
  /** Waits in a row for a provider that end by themselves. */
  outages: 8,
  sleeps: 1000,
} as const;
