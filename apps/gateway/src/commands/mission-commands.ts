import { Inject, Injectable } from '@nestjs/common';
import { Aggregates, PostOffice, startMission, type Bus, type Models, type Workspaces } from '#core';
import {
  commandIdOf,
  describeProgress,
  mintId,
  missionRef,
  refuse,
  type Actor,
  type PersonCommand,
  type SharedCommand,
} from '#domain';
import { BUS, SETTINGS, type Settings } from '#platform';
import { MODELS, WORKSPACES } from '../provider-tokens.js';
import type { CommandArgs, MissionReceipt, PromptArgs, StartArgs } from '../schema/commands.js';
import { requestOf } from './mission-request.js';
import { Receipts } from './receipts.js';

type Command = SharedCommand | Exclude<PersonCommand, { type: 'start' }>;

@Injectable()
export class MissionCommands {
  constructor(
    private readonly receipts: Receipts,
    private readonly aggregates: Aggregates,
    private readonly post: PostOffice,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(MODELS) private readonly models: Models,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  start({ input, idempotencyKey }: StartArgs, actor: Actor): Promise<MissionReceipt> {
    const id = mintId('m', actor, idempotencyKey);
    return this.receipts.forCreation(missionRef(id), idempotencyKey, async () => {
      if (input.snapshot !== undefined && !(await this.workspaces.has(id, input.snapshot))) {
        refuse('notFound', 'snapshot: upload it first, with PUT /workspaces/KEY and this idempotency key');
      }
      const { aggregates, models, settings } = this;
      return startMission(
        requestOf(input),
        { actor, idempotencyKey },
        { aggregates, models, defaultModel: settings.MUSTERLOG_MODEL },
      );
    });
  }

  /** A key counts for one kind of command, so a `stop` is never mistaken for a repeat of a `pause`. */
  send(
    { mission, idempotencyKey, ...command }: Command & CommandArgs,
    actor: Actor,
  ): Promise<MissionReceipt> {
    const commandId = commandIdOf(actor, `${command.type} ${idempotencyKey}`);
    return this.receipts.for(mission, idempotencyKey, () =>
      this.post.send(mission, command, { actor, commandId }),
    );
  }

  prompt(
    { mission, idempotencyKey, text, to = 'leader', interrupt }: PromptArgs,
    actor: Actor,
  ): Promise<MissionReceipt> {
    const typed = text.trim();
    if (typed === '/status') return this.status({ mission, idempotencyKey });
    const type = (['stop', 'pause', 'resume'] as const).find((name) => typed === `/${name}`);
    const command: Command = type ? { type } : { type: 'prompt', to, text, interrupt };
    return this.send({ ...command, mission, idempotencyKey }, actor);
  }

  private async status({ mission: id, idempotencyKey }: CommandArgs): Promise<MissionReceipt> {
    let reply: string | undefined;
    const receipt = await this.receipts.for(id, idempotencyKey, async () => {
      const ref = missionRef(id);
      reply = describeProgress(
        (await this.aggregates.missions.load(ref)) ?? refuse('notFound', `There is no mission ${id}.`),
      );
      return { ok: true, sequence: await this.bus.feed.lastSequence(ref) };
    });
    return Object.assign(receipt, { reply });
  }
}
