import type { IncomingHttpHeaders } from 'node:http';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { GqlExecutionContext } from '@nestjs/graphql';
import type { Request } from 'express';
import type { AccessRole, Actor } from '#domain';
import { ApiError } from '../api-error.js';

/** Who has signed in, and how far their rights go. */
export interface Caller {
  actor: Actor;
  role: AccessRole;
  /** The ids of the only teams that they may see. With none set, they see all, and what belongs to no team. */
  teams?: string[];
}

export const isOwner = ({ role, teams }: Caller): boolean => role === 'admin' && teams === undefined;

export const seesTeam = ({ teams }: Caller, id: string | null | undefined): boolean =>
  teams === undefined || teams.includes(id ?? '');

/** A request's headers are one object for all of its life, so they stand for it. */
export const signedIn = new WeakMap<IncomingHttpHeaders, Caller>();

export function callerOf(headers: IncomingHttpHeaders): Caller {
  const caller = signedIn.get(headers);
  if (!caller) throw new ApiError('UNAUTHENTICATED', 'Send a token as "Authorization: Bearer TOKEN".');
  return caller;
}

export const callerIn = (context: ExecutionContext): Caller =>
  context.getType() === 'http'
    ? callerOf(context.switchToHttp().getRequest<Request>().headers)
    : GqlExecutionContext.create(context).getContext<{ caller: Caller }>().caller;

/** Gives a resolver or a route its `Caller`. */
export const Who = createParamDecorator((_data: unknown, context) => callerIn(context));
