import { Inject, Injectable } from '@nestjs/common';
import { Aggregates, usableSpec, type Models } from '#core';
import { mintId, refuse, scheduleRef, type Actor, type ScheduleCommand } from '#domain';
import { MODELS, OUTSIDE, type Outside } from '#platform';
import type { CreateScheduleArgs, ScheduleArgs, ScheduleReceipt } from '../schema/commands.js';
import { checkCron } from './check-cron.js';
import { requestOf } from './mission-request.js';
import { Receipts } from './receipts.js';

@Injectable()
export class ScheduleCommands {
  constructor(
    private readonly receipts: Receipts,
    private readonly aggregates: Aggregates,
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
  ) {}

  create({ input, timing, idempotencyKey }: CreateScheduleArgs, actor: Actor): Promise<ScheduleReceipt> {
    const ref = scheduleRef(mintId('s', actor, idempotencyKey));
    const sent = { to: ref, actor, key: idempotencyKey, type: 'create', input: { input, timing } };
    return this.receipts.for(sent, async (envelope) => {
      if (input.snapshot !== undefined || input.repository !== undefined)
        refuse(
          'invalid',
          `${input.snapshot === undefined ? 'repository' : 'snapshot'}: a schedule's missions start with no files; fetch them in the setup command`,
        );
      const request = requestOf(input);
      const { deadline, teamId } = await usableSpec(request, {
        aggregates: this.aggregates,
        models: this.models,
        ...this.outside,
      });
      if (deadline !== null && deadline <= Date.now()) refuse('invalid', 'The end date has passed already.');
      if (timing.cron !== undefined) checkCron(timing.cron);
      // By its id, so that the schedule outlasts a change of the team's name.
      const mission =
        typeof request.team === 'string' ? { ...request, team: teamId ?? request.team } : request;
      return this.aggregates.schedules.execute(ref, { type: 'create', timing, mission }, envelope);
    });
  }

  send(
    { schedule, idempotencyKey }: ScheduleArgs,
    command: ScheduleCommand,
    actor: Actor,
  ): Promise<ScheduleReceipt> {
    const to = scheduleRef(schedule);
    const sent = { to, actor, key: idempotencyKey, type: JSON.stringify(command), input: null };
    return this.receipts.for(sent, (envelope) => this.aggregates.schedules.execute(to, command, envelope));
  }
}
