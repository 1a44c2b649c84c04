/** Stable: clients branch on these. */
export type RefusalCode =
  | 'invalid'
  | 'notFound'
  | 'forbidden'
  /** Not possible in the present state. */
  | 'conflict'
  | 'limit'
  | 'budget'
  /** The agent has mail that it must read before it may end its turn. */
  | 'unread'
  /** The sender no longer owns the turn. */
  | 'fenced';

/** A decider's "no". The message is written for the party that sent the command. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(code: RefusalCode, message: string): never {
  throw new Refusal(code, message);
}
