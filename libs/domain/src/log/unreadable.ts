import { Refusal } from './refusal.js';

/** `newer`: a later release wrote it. `damaged`: no release did, or it does not fit what came before it. */
export type Flaw = 'newer' | 'damaged';

/** A commit that this release cannot use. Nothing may be decided on a state that lacks it, so commands are refused. */
export class Unreadable extends Refusal {
  constructor(
    readonly flaw: Flaw,
    message: string,
  ) {
    super('conflict', message);
  }
}
