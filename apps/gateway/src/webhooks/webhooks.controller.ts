import { isUtf8 } from 'node:buffer';
import { Controller, HttpCode, Inject, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { untrusted } from '#agent';
import { accepted, Aggregates, PostOffice, usableSpec, type Envelope, type Models } from '#core';
import {
  commandIdOf,
  mintId,
  missionRef,
  refuse,
  WEBHOOK_CHANNEL,
  WEBHOOKS,
  type Actor,
  type Webhook,
} from '#domain';
import { MODELS, OUTSIDE, SETTINGS, type Outside, type Settings } from '#platform';
import { WebhookSigner } from '#web';
import { Open } from '../access/needs.js';
import { hide } from '../access/reach.js';
import { ApiError } from '../api-error.js';
import { readBody } from '../http/read-body.js';

const MOST_BYTES = 48 * 1024;

function goalIn(body: string): string {
  try {
    return z.object({ goal: z.string() }).parse(JSON.parse(body)).goal;
  } catch (error) {
    const cause =
      error instanceof SyntaxError ? `the body is not JSON (${error.message})` : 'the body names none';
    return refuse(
      'invalid',
      `This webhook has no goal of its own, and ${cause}. Send JSON such as {"goal": "…"}.`,
    );
  }
}

@Controller('webhooks')
export class WebhooksController {
  private readonly signer: WebhookSigner;

  constructor(
    private readonly aggregates: Aggregates,
    private readonly post: PostOffice,
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.signer = new WebhookSigner(settings.MUSTERLOG_SECRET);
  }

  /** A repeat of a `webhook-id` changes nothing, and gets the same answer. */
  @Open()
  @Post(':id')
  @HttpCode(202)
  async receive(@Param('id') id: string, @Req() request: Request): Promise<{ mission: string }> {
    const hook = (await this.aggregates.webhooks.load(WEBHOOKS))?.get(id);
    if (!hook || hook.kind === 'report') hide('incoming webhook', id);
    const bytes = await readBody(request, MOST_BYTES, `A webhook's body may hold ${MOST_BYTES / 1024} KiB.`);
    try {
      this.signer.verify(id, bytes, request.headers);
    } catch (error) {
      throw new ApiError(
        'UNAUTHENTICATED',
        `The request is not signed as Standard Webhooks says: ${(error as Error).message}`,
      );
    }
    if (!isUtf8(bytes)) refuse('invalid', 'The body is not UTF-8 text. Send it as UTF-8.');
    const body = new TextDecoder().decode(bytes).trim();
    const key = request.get('webhook-id') ?? '';
    const actor: Actor = { kind: 'schedule', id, channel: WEBHOOK_CHANNEL, onBehalfOf: hook.createdBy };
    const envelope = { actor, commandId: commandIdOf(actor, key) };
    if (hook.kind === 'start')
      return { mission: await this.start(hook, mintId('m', actor, key), body, envelope) };
    await accepted(
      this.post.send(
        hook.mission,
        { type: 'signal', name: hook.name, data: body && untrusted(body) },
        envelope,
      ),
    );
    return { mission: hook.mission };
  }

  private async start(
    hook: Extract<Webhook, { kind: 'start' }>,
    id: string,
    body: string,
    envelope: Envelope,
  ): Promise<string> {
    const { aggregates, models, outside } = this;
    if (await aggregates.missions.load(missionRef(id))) return id;
    const { team, approvePlans, budgetUsd, budgetTokens } = hook;
    const goal =
      hook.goal === undefined
        ? goalIn(body)
        : `${hook.goal}\n\nThe webhook "${hook.name}" received:\n${untrusted(body)}`;
    const spec = await usableSpec(
      { goal, team, approvePlans, budgetUsd, budgetTokens },
      { aggregates, models, ...outside },
    );
    await accepted(aggregates.missions.execute(missionRef(id), { type: 'start', spec }, envelope));
    return id;
  }
}
