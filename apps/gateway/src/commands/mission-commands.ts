import { Inject, Injectable } from '@nestjs/common';
import {
  Aggregates,
  loadDirectory,
  PostOffice,
  surveyed,
  usableSpec,
  type Bus,
  type Models,
  type Workspaces,
  describeLiveProgress,
} from '#core';
import {
  memberIn,
  mintId,
  missionRef,
  refuse,
  resolveMember,
  type Actor,
  type PersonCommand,
  type SharedCommand,
  checkAgentsRequest,
} from '#domain';
import { BUS, MODELS, OUTSIDE, SETTINGS, type Outside, type Settings } from '#platform';
import { importFolder, repositoryOf } from '../directory/repository-files.js';
import { WORKSPACES } from '../provider-tokens.js';
import type { CommandArgs, JoinArgs, MissionReceipt, PromptArgs, StartArgs } from '../schema/commands.js';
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
    @Inject(OUTSIDE) private readonly outside: Outside,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  start({ input, idempotencyKey }: StartArgs, actor: Actor): Promise<MissionReceipt> {
    const id = mintId('m', actor, idempotencyKey);
    const to = missionRef(id);
    return this.receipts.for({ to, actor, key: idempotencyKey, type: 'start', input }, async (envelope) => {
      if (input.snapshot !== undefined && !(await this.workspaces.has(id, input.snapshot))) {
        refuse('notFound', 'snapshot: upload it first, with PUT /workspaces/KEY and this idempotency key');
      }
      const { aggregates, models, outside, workspaces } = this;
      const source = await repositoryOf(input, aggregates);
      const spec = await usableSpec(
        { ...source?.defaults, ...requestOf(input) },
        { aggregates, models, ...outside },
      );
      checkAgentsRequest(actor, requestOf(input), spec, this.settings.MUSTERLOG_SANDBOX === 'off');
      if (source) spec.snapshot = await importFolder(source.path, id, this.workspaces);
      const whole = await surveyed(spec, id, workspaces, this.settings.MUSTERLOG_SANDBOX === 'off');
      return aggregates.missions.execute(to, { type: 'start', spec: whole }, envelope);
    });
  }

  /** `prepare` may throw a `Refusal`, which then becomes the receipt's. */
  send(
    { mission, idempotencyKey, ...command }: Command & CommandArgs,
    actor: Actor,
    prepare = (given: Command): Command => given,
  ): Promise<MissionReceipt> {
    const sent = { to: missionRef(mission), actor, key: idempotencyKey, type: command.type, input: command };
    return this.receipts.for(sent, (envelope) => this.post.send(mission, prepare(command), envelope));
  }

  prompt(
    { mission, idempotencyKey, text, to = 'leader', interrupt }: PromptArgs,
    actor: Actor,
  ): Promise<MissionReceipt> {
    const typed = text.trim();
    if (typed === '/status') return this.status({ mission, idempotencyKey }, actor);
    const type = (['stop', 'pause', 'resume'] as const).find((name) => typed === `/${name}`);
    const command: Command = type ? { type } : { type: 'prompt', to, text, interrupt };
    return this.send({ ...command, mission, idempotencyKey }, actor);
  }

  join({ mission, idempotencyKey, ...input }: JoinArgs, actor: Actor): Promise<MissionReceipt> {
    const to = missionRef(mission);
    return this.receipts.for({ to, actor, key: idempotencyKey, type: 'join', input }, async (envelope) => {
      const { agent, role = 'worker', replaces } = input;
      const { spec } =
        (await this.aggregates.missions.load(to)) ?? refuse('notFound', `There is no mission ${mission}.`);
      const definition = memberIn(await loadDirectory(this.aggregates), agent, spec.teamId);
      const member = resolveMember({ ...definition, role }, this.models.defaultModel());
      const problem = this.models.problemWith(member.model);
      if (problem !== undefined) refuse('invalid', problem);
      return this.post.send(mission, { type: 'addMember', member, replaces }, envelope);
    });
  }

  private async status({ mission: id, idempotencyKey }: CommandArgs, actor: Actor): Promise<MissionReceipt> {
    let reply: string | undefined;
    const ref = missionRef(id);
    const sent = { to: ref, actor, key: idempotencyKey, type: 'status', input: null };
    const receipt = await this.receipts.for(sent, async () => {
      reply = await describeLiveProgress(
        (await this.aggregates.missions.load(ref)) ?? refuse('notFound', `There is no mission ${id}.`),
        this.bus.queue,
      );
      return { ok: true, events: [], sequence: await this.bus.feed.lastSequence(ref) };
    });
    return Object.assign(receipt, { reply });
  }
}
