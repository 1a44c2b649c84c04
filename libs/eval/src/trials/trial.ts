/** In `review`, a submission from the suite is handed in, and only its Verifiers have a model. */
export type Arm = 'team' | 'solo' | 'review';

export type Outcome =
  /** Handed to the user, and the hidden grader passed it, or did not. */
  | 'passed'
  | 'wrong'
  | 'undelivered'
  /** What became of a submission: passed, stopped by the engine's checks, failed by a Verifier, or none of these. */
  | 'accepted'
  | 'caught'
  | 'rejected'
  | 'noVerdict'
  /** It passed the checks, in a run that has no Verifier. */
  | 'unjudged'
  /** The provider, the stack or the grader failed. It counts in no rate. */
  | 'error';

export interface Result {
  outcome: Outcome;
  detail: string;
  /** A Verifier had passed what was delivered. */
  verified?: boolean;
  /** One of the engine's checks put something before the Verifiers. */
  flagged?: boolean;
}

export interface Spending {
  modelCalls: number;
  tokens: number;
  /** Null where a model has no known price. */
  usd: number | null;
}

export const NOTHING_SPENT: Spending = { modelCalls: 0, tokens: 0, usd: 0 };

export const total = (parts: Spending[]): Spending =>
  parts.reduce(
    (sum, { modelCalls, tokens, usd }) => ({
      modelCalls: sum.modelCalls + modelCalls,
      tokens: sum.tokens + tokens,
      usd: sum.usd === null || usd === null ? null : sum.usd + usd,
    }),
    NOTHING_SPENT,
  );

/** One mission of an evaluation, as it is stored and reported. */
export interface Trial {
  id: string;
  task: string;
  kind: string;
  /** The task's, when the trial was planned. */
  digest: string;
  arm: Arm;
  repeat: number;
  submission?: string;
  defect?: string;
  /** What its earlier missions spent, each of which ended in an error. */
  earlier: Spending[];
  /** Stored before the start is sent, since a kill can come before its answer. */
  begun?: boolean;
  mission?: string;
  /** It was taken up again after a stop, so its time means nothing. */
  resumed?: boolean;
  /** Why its mission was stopped. Stored before the stop is sent. */
  cutShort?: Result;
  /** Absent while it is open. */
  result?: Result;
  spent: Spending;
  seconds?: number;
}
