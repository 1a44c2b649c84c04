import { SetMetadata } from '@nestjs/common';
import type { AccessRole } from '#domain';
import type { Reach } from './reach.js';

/** A field's arguments, or a route's parameters and query. Nothing in them has been checked yet. */
export type Inputs = Record<string, unknown>;

/** The arguments, by their dotted paths, that name what is touched. A caller with teams must give one. */
export interface Named {
  mission?: string | string[];
  schedule?: string;
  /** A stored team's id or name. */
  team?: string;
  /** A `MissionInput`. */
  start?: string;
  /** It only halts work, so it is no way to use the powers of the team's agents. */
  halts?: true;
}

/**
 * `anyTeam` is for what holds nothing of a team, or keeps to `Caller.teams` by itself. A function refuses by
 * throwing, as the methods of `Reach` do.
 */
export type Touches = 'anyTeam' | Named | ((inputs: Inputs, reach: Reach) => Promise<void> | void);

export type Need = 'open' | { role: AccessRole; touches?: Touches };

export const NEED = 'musterlog:need';

/**
 * On a query, a mutation, a subscription or a route, or on its class. Without `touches` it concerns the whole
 * stack, and is closed to callers with teams. What has no `Needs` is for an admin of the whole stack alone.
 * A nested field needs what its parent did.
 */
export const Needs = (role: AccessRole, touches?: Touches) =>
  SetMetadata<string, Need>(NEED, { role, touches });

/** A route that is public, or checks a signature of its own. It has no caller, and its body is unread. */
export const Open = () => SetMetadata<string, Need>(NEED, 'open');

export function needOf(owner: object, handler: object): Need | undefined {
  return (Reflect.getMetadata(NEED, handler) ?? Reflect.getMetadata(NEED, owner)) as Need | undefined;
}
