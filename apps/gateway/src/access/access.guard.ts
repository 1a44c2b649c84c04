import { Injectable, type CanActivate, type ExecutionContext, Inject } from '@nestjs/common';
import { GqlExecutionContext } from '@nestjs/graphql';
import type { Request } from 'express';
import { Aggregates, type Bus, type Telemetry } from '#core';
import { ACCESS_ROLES } from '#domain';
import { BUS, TELEMETRY } from '#platform';
import { ApiError } from '../api-error.js';
import { callerIn, isOwner } from './caller.js';
import { needOf, type Inputs, type Named } from './needs.js';
import { forbid, Reach } from './reach.js';

function inputsOf(context: ExecutionContext): Inputs {
  if (context.getType() !== 'http') return GqlExecutionContext.create(context).getArgs<Inputs>();
  const { query, params } = context.switchToHttp().getRequest<Request>();
  return { ...query, ...params };
}

const valueAt = (inputs: Inputs, path: string): unknown =>
  path.split('.').reduce<unknown>((value, name) => (value as Inputs | null | undefined)?.[name], inputs) ??
  undefined;

export async function checkNamed(named: Named, inputs: Inputs, reach: Reach): Promise<void> {
  let given = named.start !== undefined;
  if (named.start !== undefined) await reach.start((valueAt(inputs, named.start) ?? {}) as Inputs);
  for (const kind of ['mission', 'schedule', 'team'] as const) {
    for (const path of [named[kind] ?? []].flat()) {
      const value = valueAt(inputs, path);
      if (value === undefined) continue;
      if (typeof value !== 'string') throw new ApiError('BAD_USER_INPUT', `${path}: name only one.`);
      await reach[kind](value);
      given = true;
    }
  }
  if (!given) reach.wholeStack('With no team or mission named, this');
}

/** Holds every query, mutation, subscription and route to what it declares with `Needs`. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    await this.check(context).catch((error: unknown) => {
      if (error instanceof ApiError) this.telemetry.turnedAway('FORBIDDEN');
      throw error;
    });
    return true;
  }

  private async check(context: ExecutionContext): Promise<void> {
    const need = needOf(context.getClass(), context.getHandler()) ?? { role: 'admin' };
    if (need === 'open') return;
    const caller = callerIn(context);
    if (isOwner(caller)) return;
    const { role, touches } = need;
    if (ACCESS_ROLES.indexOf(caller.role) < ACCESS_ROLES.indexOf(role))
      forbid(`This needs the role ${role}, and yours is ${caller.role}.`);
    const halts = typeof touches === 'object' && touches.halts === true;
    const reach = new Reach(caller, this.aggregates, this.bus, role !== 'viewer' && !halts);
    if (touches === undefined) reach.wholeStack('This');
    else if (typeof touches === 'function') await touches(inputsOf(context), reach);
    else if (touches !== 'anyTeam') await checkNamed(touches, inputsOf(context), reach);
  }
}
