import { Inject, Injectable, type BeforeApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { createChannels } from '#channels';
import { Aggregates, type Bus, type Channel, type Logger, type Receive, type Workspaces } from '#core';
import { BUS, LOGGER } from '#platform';
import { WORKSPACES } from '../provider-tokens.js';
import { allowedBySetting } from './allowed-users.js';
import { ChatInbox } from './chat-inbox.js';
import { ChatListener } from './chat-listener.js';

export interface Bridge {
  channel: Channel;
  allowed: string[];
  receive: Receive;
}

/** Joins each chat service that is set up to the front desk. */
@Injectable()
export class ChatBridges implements OnModuleInit, BeforeApplicationShutdown {
  all: Bridge[] = [];
  private stops: (() => Promise<void>)[] = [];

  constructor(
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    const { aggregates, bus, workspaces, logger } = this;
    this.all = (await createChannels(process.env, logger)).map((channel) => {
      const allowed = allowedBySetting(channel.name, process.env);
      return { channel, allowed, receive: new ChatInbox(channel, allowed, aggregates, logger).receive };
    });
    this.stops = await Promise.all(
      this.all.map(({ channel, receive }) =>
        new ChatListener(channel, receive, { aggregates, bus, workspaces, logger }).stand(),
      ),
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }
}
