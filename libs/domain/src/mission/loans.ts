import { covers, eachUnit, less, NOTHING, sum, type Amount, type Quote } from '../budget/amount.js';
import { memberOf } from './lookups.js';
import type { Mission, Seat } from './state.js';

/** The share of the cap that only the final verification may use. */
const HELD_BACK = 0.1;
/** A loan lasts several calls where funds allow, so that most steps need no commit to the mission. */
const CALLS_PER_LOAN = 4;

function freeFor(mission: Mission, seat: Seat, taken: Amount[]): Amount {
  const { budget } = mission.spec;
  const isFinal = seat.role === 'verifier' && seat.task === undefined;
  const held = eachUnit((unit) => (isFinal ? 0 : Math.floor(budget[unit] * HELD_BACK)));
  return less(budget, sum(mission.spent, held, ...taken));
}

/** The part of the free funds that one turn may hold beyond its need, and still leave enough for the others. */
const shareOf = ({ spec }: Mission, free: Amount): Amount =>
  eachUnit((unit) => Math.floor(free[unit] / (spec.team.limits.membersAtOnce + 1)));

/**
 * What a turn that has spent `used` may be lent on top, or undefined if it must wait. A call's output limit
 * is lowered to fit only when no other loan is out, since any of those may come back unspent.
 */
export function offerFor(
  mission: Mission,
  seat: Seat,
  quote: Quote,
  own?: { key: string; used: Amount },
): Amount | undefined {
  const others = [...mission.loans].filter(([key]) => key !== own?.key).map(([, loan]) => loan);
  const free = freeFor(mission, seat, [own?.used ?? NOTHING, ...others]);
  if (covers(free, quote.full)) {
    const share = shareOf(mission, free);
    return eachUnit((unit) =>
      Math.max(quote.full[unit], Math.min(quote.full[unit] * CALLS_PER_LOAN, share[unit])),
    );
  }
  if (others.length > 0 || !covers(free, quote.least)) return undefined;
  return eachUnit((unit) => Math.min(free[unit], quote.full[unit]));
}

/** What a new thread is lent before it asks. That is a guess, so it is made only while funds are ample. */
export function openingLoan(mission: Mission, seat: Seat): Amount | undefined {
  const guess = mission.firstLoans.get(memberOf(mission, seat.agent).model);
  const free = freeFor(mission, seat, [...mission.loans.values()]);
  return guess && covers(shareOf(mission, free), guess) ? guess : undefined;
}

export function committed(mission: Mission): Amount {
  return sum(mission.spent, ...mission.loans.values());
}
