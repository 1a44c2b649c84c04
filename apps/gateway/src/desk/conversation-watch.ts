import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { UnreadableCommit, type Bus, type Logger } from '#core';
import { BUS, LOGGER } from '#platform';
import { UsedKeys } from '../commands/used-keys.js';

const CONVERSATIONS = { ofKind: 'conversation' };

/**
 * Takes in what the desk writes as it comes, so that a message need not wait for a read of each commit since the last.
 * It only saves time: a command still reads whatever this has missed.
 */
@Injectable()
export class ConversationWatch implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly stopping = new AbortController();

  constructor(
    private readonly keys: UsedKeys,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.follow(this.stopping.signal).catch((error: unknown) =>
      this.logger.warn({ err: error }, 'Lost sight of conversations, so messages may take longer to store'),
    );
  }

  beforeApplicationShutdown(): void {
    this.stopping.abort();
  }

  private async follow(signal: AbortSignal): Promise<void> {
    const { feed } = this.bus;
    for await (const entry of feed.tail(CONVERSATIONS, await feed.lastSequence('all'), signal))
      if (!(entry instanceof UnreadableCommit)) this.keys.observe(entry);
  }
}
