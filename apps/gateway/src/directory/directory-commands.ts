import { stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Aggregates, changeDirectory, loadImage, type Bus, type Logger } from '#core';
import { DIRECTORY, refuse, type Actor, type Creation, type DirectoryChange } from '#domain';
import { BUS, LOGGER } from '#platform';
import { Receipts } from '../commands/receipts.js';
import type { KeyArgs } from '../schema/commands.js';
import type { DirectoryReceipt } from './schema/operations.js';
import type { TeamChanges } from './schema/teams.js';

@Injectable()
export class DirectoryCommands implements OnApplicationBootstrap {
  constructor(
    private readonly receipts: Receipts,
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Before the gateway listens, so that no client sees a directory without its starters. */
  async onApplicationBootstrap(): Promise<void> {
    const seeded = await changeDirectory(
      this.aggregates,
      { type: 'seed' },
      { actor: { kind: 'engine', id: 'gateway' } },
    );
    if (!seeded.ok) this.logger.warn({ reason: seeded.refusal.message }, 'The starter teams were not added');
  }

  /** `prepare` does what needs more than the directory to check or to store, and may refuse. */
  async send(
    type: DirectoryChange['type'],
    { idempotencyKey: key, ...input }: KeyArgs,
    actor: Actor,
    prepare: () => object | Promise<object> = () => input,
  ): Promise<DirectoryReceipt> {
    let made: Partial<Creation> = {};
    const receipt = await this.receipts.for({ to: DIRECTORY, actor, key, type, input }, async (envelope) => {
      const change = { ...(await prepare()), type } as DirectoryChange;
      const result = await changeDirectory(this.aggregates, change, envelope);
      if (result.ok) made = result.subject;
      return result;
    });
    return Object.assign(receipt, { id: receipt.refusal ? undefined : made.id, notes: made.notes ?? [] });
  }

  async checkImages(team: TeamChanges): Promise<void> {
    for (const field of ['cover', 'avatar'] as const) {
      const id = team[field];
      if (typeof id === 'string' && !(await loadImage(this.bus.blobs, id)))
        refuse('notFound', `${field}: there is no such image. Upload it first, with POST /images.`);
    }
  }

  async checkFolder(path: string | null | undefined): Promise<void> {
    if (typeof path !== 'string' || !isAbsolute(path)) return;
    const found = await stat(path).catch(() => undefined);
    if (!found?.isDirectory()) refuse('invalid', `path: there is no folder ${path} on the gateway's machine`);
  }
}
