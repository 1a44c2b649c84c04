import { setTimeout as delay } from 'node:timers/promises';
import { Inject } from '@nestjs/common';
import { Resolver, Subscription } from '@nestjs/graphql';
import type { ModelStore } from '#core';
import { MODEL_STORE } from '#platform';
import { ChangeWatch } from '#read-models';
import { Needs } from '../access/needs.js';
import type { Bell } from '../reads/bell.js';
import { stoppable } from '../reads/mission-streams.js';
import { PoolWatch } from '../pools/pool-watch.js';

const QUIET_MS = 400;

@Resolver()
export class ChangesResolver {
  constructor(
    private readonly watch: ChangeWatch,
    private readonly pools: PoolWatch,
    @Inject(MODEL_STORE) private readonly models: ModelStore,
  ) {}

  @Subscription(() => Date, {
    resolve: (value: unknown) => value,
    description:
      'The time, at once and whenever a query may have a new answer. Changes that come close together count as one.',
  })
  @Needs('viewer', 'anyTeam')
  dataChanged() {
    return stoppable((bell) => this.follow(bell));
  }

  private async *follow(bell: Bell): AsyncGenerator<Date> {
    const stops = [
      this.watch.on('positions', bell.ring),
      this.models.onChange(bell.ring),
      this.pools.onChange(bell.ring),
    ];
    try {
      do {
        yield new Date();
        await delay(QUIET_MS);
      } while (await bell.wait());
    } finally {
      for (const stop of stops) stop();
    }
  }
}
